// "More": what a game needs now and then, and three groups for what few games need at all.
import { openFootageDialog } from "../common/camera/footage.js";
import { openSharingDialog } from "../common/camera/panel.js";
import { openLanguageDialog } from "../common/device/language.js";
import { speechSwitch } from "../common/device/speech.js";
import { openLogDialog } from "../common/game/details.js";
import { openGameDialog } from "../common/game/following.js";
import { openTypedPlayDialog } from "../common/game/typed-play.js";
import { command } from "../common/server/commands.js";
import { attempt } from "../common/server/http.js";
import { gameOnTable } from "../common/server/store.js";
import { t } from "../common/text.js";
import { button, byId, h } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { openWordsDialog } from "../common/words/decisions.js";
import { openWordListDialog } from "../common/words/lists.js";
import { openEndingDialog } from "./dialogs/ending.js";
import { openHintDialog } from "./dialogs/hints.js";
import { openPlayersDialog } from "./dialogs/players.js";
import { openMissingTilesDialog, openTakeBoardDialog, openTotalsDialog } from "./dialogs/repairs.js";

/** @param {IconName} name @param {string} label @param {(game: Game) => unknown} run */
const item = (name, label, run) =>
  button([icon(name), label], () => attempt(() => run(gameOnTable())), "quiet");

/** @param {IconName} name @param {string} label @param {string} href */
const link = (name, label, href) => h("a", { class: "button quiet", href }, icon(name), label);

/** @param {Child[]} items */
const menu = (...items) => h("div", { class: "menu" }, items);

/** @param {Game} opened @param {string} title @param {(allowed: Allowed) => Child} draw */
const openMenuDialog = (opened, title, draw) =>
  openGameDialog(opened, { about: allowedIn, title: () => title, draw });

/** @param {string} title @param {(allowed: Allowed) => Child} draw */
const group = (title, draw) => item("forward", title, (game) => openMenuDialog(game, title, draw));

/** @param {Game} game */
function allowedIn({
  id,
  actions: { play, hints, withdraw, end, totals, take_board: takeBoard },
  pending,
  turns,
}) {
  const lifted = pending ?? turns.findLast((turn) => turn.play && !turn.withdrawn);
  return { id, play, hints, end, totals, takeBoard, lift: withdraw && lifted?.name };
}

/** @typedef {ReturnType<typeof allowedIn>} Allowed */

/** @param {Allowed} allowed */
const repairs = ({ lift, totals, takeBoard }) =>
  menu(
    lift && item("backspace", t("page_table.lift_of", { name: lift }), () => command("withdraw")),
    totals && item("pencil", t("page_table.totals_so_far"), openTotalsDialog),
    takeBoard && item("camera", t("page_table.take_board_title"), openTakeBoardDialog),
    item("bag", t("page_table.missing"), openMissingTilesDialog),
    item("clock", t("page_game.log"), openLogDialog),
    item("download", t("page_upload.save_footage"), openFootageDialog),
  );

/** @param {Allowed} allowed */
const thisTable = ({ id, end }) =>
  menu(
    end && item("plus", t("page_house.players"), openPlayersDialog),
    item("book", t("page_game.word_list"), openWordListDialog),
    item("check", t("page_words.title"), openWordsDialog),
    item("shared", t("page_table.sharing"), openSharingDialog),
    link("download", t("page_table.replay"), `#/games/${id}`),
    link("plus", t("page_common.new_game"), "#/new"),
  );

const thisDevice = () => [
  menu(
    item("globe", t("page_language.title"), openLanguageDialog),
    item("theme", t("page_table.theme"), () => byId("theme").click()),
  ),
  speechSwitch(),
];

/** @param {Game} game */
export const openMenu = (game) =>
  openMenuDialog(game, t("page_table.more"), ({ play, hints, end }) => [
    menu(
      play && item("keyboard", t("page_game.type_a_play"), openTypedPlayDialog),
      hints && item("star", t("page_table.get_hint"), openHintDialog),
      end && item("end", t("page_table.end_game"), openEndingDialog),
    ),
    menu(
      group(t("page_table.menu_repairs"), repairs),
      group(t("page_common.this_table"), thisTable),
      group(t("page_table.this_device"), thisDevice),
    ),
  ]);
