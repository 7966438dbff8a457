// The less usual actions, behind "More".
import { speechSwitch } from "../announcer.js";
import { openCameraDialog } from "../camera.js";
import { openEndingDialog } from "../disputes/ending.js";
import { openLookupDialog } from "../disputes/lookup.js";
import { openMissingTilesDialog, openTakeBoardDialog, openTotalsDialog } from "../disputes/repairs.js";
import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { attempt } from "../lib/http.js";
import { icon } from "../lib/icons.js";
import { command } from "../server/commands.js";
import { currentGame } from "../server/store.js";
import { openLogDialog } from "../turns/log.js";
import { openTypedPlayDialog } from "../turns/typed-play.js";
import { openWordListDialog } from "../word-lists.js";
import { openHintDialog } from "./hints.js";

const item = (name, label, run) =>
  button([icon(name), label], () => attempt(() => run(currentGame())), "quiet");

const link = (name, label, href) => h("a", { class: "button quiet", href }, icon(name), label);

const group = (title, ...items) =>
  h("div", null, h("h3", { class: "eyebrow" }, title), h("div", { class: "menu" }, items));

export function openMenu({ id, actions }) {
  openDialog(
    "More",
    group(
      "Play",
      actions.lookup && item("search", "Look up a word", openLookupDialog),
      actions.play && item("keyboard", "Type a play", () => openTypedPlayDialog("Type a play", "plays")),
      actions.hints && item("star", "Get a hint", openHintDialog),
      actions.withdraw && item("backspace", "Lift the last play", () => command("withdraw")),
      actions.end && item("end", "End the game", openEndingDialog),
    ),
    group(
      "Put things right",
      item("pencil", "Totals so far", openTotalsDialog),
      actions.take_board && item("camera", "Take the board as it is now", openTakeBoardDialog),
      item("bag", "Missing tiles", openMissingTilesDialog),
      item("clock", "Log of changes", openLogDialog),
    ),
    group(
      "This table",
      item("phone", "Camera, phones", openCameraDialog),
      item("book", "Word list", openWordListDialog),
      link("download", "Replay, downloads", `#/games/${id}`),
      link("plus", "New game", "#/new"),
    ),
    speechSwitch(),
  );
}
