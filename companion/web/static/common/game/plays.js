// A list of plays, best first. Where there is a board to draw on, choosing a play shows it.
import { h } from "../ui/dom.js";

/**
 * @template {Notation & {score: number, remark?: string}} P @param {P[]} plays @param {string} label
 * @param {(play: P) => void} [onChoose]
 */
export function playList(plays, label, onChoose) {
  const list = h("ol", { class: "plain-list study-plays", "aria-label": label });

  /** @param {Event} event @param {P} play */
  function choose(event, play) {
    for (const row of list.querySelectorAll("button"))
      row.setAttribute("aria-pressed", String(row === event.currentTarget));
    onChoose?.(play);
  }

  /** @param {P} play */
  function row(play) {
    const cells = [
      h("span", { class: "muted" }, play.at),
      h("b", null, play.word),
      h("span", { class: "muted small" }, play.remark),
      h("b", { class: "number" }, play.score),
    ];
    if (!onChoose) return h("div", null, cells);
    return h(
      "button",
      { type: "button", "aria-pressed": false, onclick: (event) => choose(event, play) },
      cells,
    );
  }

  list.append(...plays.map((play) => h("li", null, row(play))));
  return list;
}
