// The bar of everyday actions. Each keeps its place for the whole game, and is greyed while it cannot be used.
import { openCameraDialog } from "../common/camera/panel.js";
import { photoTaker } from "../common/camera/photo.js";
import { command, isSending } from "../common/server/commands.js";
import { gameOnTable } from "../common/server/store.js";
import { t } from "../common/text.js";
import { button, h } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { toast } from "../common/ui/notices.js";
import { settle } from "../common/ui/taps.js";
import { openLookupDialog } from "../common/words/lookup.js";
import { openChallengeDialog } from "./dialogs/challenge.js";
import { openExchangeDialog, openPassDialog } from "./dialogs/turn.js";
import { openMenu } from "./menu.js";

const UNDO_ECHO_MS = 1500; // two people who reach for Undo together land within this

export function actionBar() {
  const photo = photoTaker((lines) => toast(lines.map(({ text }) => text).join(" ")));
  /**
   * @param {IconName} name @param {string} label @param {(game: Game) => unknown} run @param {string} [style]
   */
  const action = (name, label, run, style) =>
    button([icon(name), h("span", null, label)], () => run(gameOnTable()), style);
  const buttons = {
    pass: action("pass", t("page_table.pass"), openPassDialog),
    exchange: action("exchange", t("page_table.exchange"), openExchangeDialog),
    challenge: action("flag", t("page_table.challenge"), openChallengeDialog),
    undo: action("undo", t("page_game.undo"), () => command("undo")),
  };
  // These two share one place.
  const takePhoto = action("camera", t("page_camera.take_photo"), photo.take, "either");
  const camera = action("camera", t("page_camera.title"), openCameraDialog, "either");
  const lookUp = action("search", t("page_words.look_up"), openLookupDialog, "look-up");
  const element = h(
    "div",
    { class: "actions", role: "group", "aria-label": t("page_table.actions") },
    Object.values(buttons),
    takePhoto,
    camera,
    lookUp,
    action("more", t("page_table.more"), openMenu),
    photo.input,
  );

  let { revision } = gameOnTable();

  /** @param {Game} game @param {CameraState | null} cameraState */
  function update(game, cameraState) {
    const { pass, exchange, challenge, undo, redo, lookup } = game.actions;
    lookUp.hidden = !lookup; // by the table's rules, which seldom change in a game
    buttons.pass.disabled = !pass;
    buttons.exchange.disabled = !exchange;
    buttons.challenge.disabled = !challenge;
    buttons.undo.disabled = !undo;
    buttons.undo.title = undo ?? "";
    const undoneElsewhere = redo && game.revision !== revision && !isSending();
    if (undoneElsewhere) settle(buttons.undo, UNDO_ECHO_MS);
    revision = game.revision;
    takePhoto.inert = Boolean(cameraState?.camera);
    camera.inert = !takePhoto.inert;
  }

  return { element, update };
}
