// The score sheet as it is printed: a column for each player, in type small enough for one page.
import { dateAndTime, number, signed } from "../common/text.js";
import { classes, h } from "../common/ui/dom.js";

/** @param {Turn | undefined} turn */
const cells = (turn) => [
  h("td", { class: classes(turn?.withdrawn && "struck") }, turn?.play && `${turn.play.at} `, turn?.label),
  h("td", { class: "figure" }, turn && signed(turn.score)),
  h("td", { class: "figure total" }, turn && number(turn.total)),
];

/** @param {Game} game */
export function printedSheet({ players, turns, result, started }) {
  const columns = players.map((_, seat) => turns.filter((turn) => turn.player === seat));
  const length = Math.max(...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, line) =>
    h(
      "tr",
      null,
      columns.map((column) => cells(column[line])),
    ),
  );
  const names = players.map(({ name, score }) => [
    h("th", { colspan: 2 }, name),
    h("th", { class: "figure total" }, number(score)),
  ]);
  const table = h("table", null, h("thead", null, h("tr", null, names)), h("tbody", null, rows));
  table.style.setProperty("--rows", String(length + 1));
  table.style.setProperty("--players", String(players.length));
  return [h("p", null, dateAndTime(started)), result && h("p", null, h("strong", null, result.text)), table];
}
