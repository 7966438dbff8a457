// Everything that was done to a game, corrections and undos included.
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { timeOfDay } from "../lib/format.js";
import { getJson } from "../lib/http.js";

export async function openLogDialog(game) {
  const { log } = await getJson(`/api/games/${game.id}/log`);
  const entry = ({ at, text }) =>
    h("li", null, h("span", { class: "muted small number" }, timeOfDay(at)), h("span", null, text));
  openDialog("Log of changes", h("ol", { class: "plain-list log" }, log.reverse().map(entry)));
}
