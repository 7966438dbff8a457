// The score sheet: every turn with its running total. Tapping one opens it.
import { number, signed, t } from "../text.js";
import { classes, h, region } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { doubtAbout, openTurnDialog } from "./details.js";

/** @param {IconName} name @param {string} meaning */
const mark = (name, meaning) =>
  h(
    "span",
    { class: "turn-mark", title: meaning },
    icon(name),
    h("span", { class: "visually-hidden" }, meaning),
  );

/** @param {{newestFirst: boolean}} order */
export function scoreSheet({ newestFirst }) {
  /** @type {Game} */
  let game;
  /** @type {Opening[]} */
  let openings = [];

  /** @param {Turn & {opened: boolean}} turn */
  function row(turn) {
    return h(
      "li",
      null,
      h(
        "button",
        {
          type: "button",
          class: classes("turn", turn.kind === "play" && "is-play", turn.withdrawn && "withdrawn"),
          dataset: { player: turn.player, key: `turn ${turn.index}` },
          onclick: () => openTurnDialog(game, turn),
        },
        h("span", { class: "turn-name" }, turn.name),
        h(
          "span",
          { class: "turn-what" },
          h("span", { class: "turn-label" }, turn.label),
          turn.play?.bingo && turn.kind === "play" && mark("star", t("page_game.bingo")),
          turn.opened &&
            h("span", { class: "opened", title: t("page_game.opened_triple") }, t("page_game.opens_triple")),
          turn.needs_review && mark("flag", doubtAbout(turn)),
          turn.corrections.length > 0 && mark("pencil", t("page_game.corrected")),
        ),
        h("span", { class: "turn-score" }, signed(turn.score)),
        h(
          "span",
          { class: "turn-total" },
          h("span", { class: "visually-hidden" }, t("page_game.running_total", { total: turn.total })),
          h("span", { "aria-hidden": true }, number(turn.total)),
        ),
      ),
    );
  }

  const lines = region(
    h("div", { class: "sheet-lines" }),
    (/** @type {Parameters<typeof row>[0][]} */ turns) =>
      turns.length
        ? h("ol", { class: "plain-list" }, (newestFirst ? [...turns].reverse() : turns).map(row))
        : h("p", { class: "muted small sheet-empty" }, t("page_game.sheet_empty")),
  );

  /** @param {Game} next */
  function update(next) {
    game = next;
    lines.update(
      game.turns.map((turn) => ({
        ...turn,
        opened: openings.some((opening) => opening.turn === turn.index + 1),
      })),
    );
  }

  /** @param {Opening[]} found */
  function markOpenings(found) {
    openings = found;
    update(game);
  }

  const element = h(
    "section",
    { class: "card sheet", "aria-label": t("page_game.sheet") },
    h("h2", null, t("page_game.sheet")),
    lines.element,
  );
  return { element, update, markOpenings };
}
