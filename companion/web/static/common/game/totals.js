// The players' totals, during a game and after it, and what the ending did to them.
import { number, signed, t } from "../text.js";
import { classes, h } from "../ui/dom.js";

/**
 * @typedef {{name: string, score: number, left?: boolean}} Scorer
 * @typedef {{highlighted?: boolean, pendingScore?: number | null, clock?: boolean}} CardLook
 */

/** @param {Scorer} scorer @param {number} seat @param {CardLook} look */
function playerCard({ name, score, left }, seat, { highlighted, pendingScore, clock }) {
  const total = h("span", { class: "player-total" }, number(score));
  total.style.setProperty("--digits", String(total.textContent.length));
  return h(
    "li",
    { class: classes("player", highlighted && "highlighted", left && "has-left"), "data-player": seat },
    h("span", { class: "player-name" }, name),
    total,
    left && h("span", { class: "visually-hidden" }, t("page_house.has_left")),
    clock &&
      h("span", {
        class: "player-clock number",
        role: "timer",
        "aria-label": t("page_game.clock_of", { name }),
      }),
    pendingScore != null &&
      h(
        "span",
        {
          class: "player-pending",
          role: "img",
          "aria-label": t("page_game.pending_score", { score: signed(pendingScore) }),
        },
        signed(pendingScore),
      ),
  );
}

/** @param {Scorer[]} players @param {(seat: number) => CardLook} lookOf */
export const playerCards = (players, lookOf) =>
  h(
    "ul",
    { class: "players plain-list", "data-count": players.length, "aria-label": t("page_game.totals") },
    players.map((player, seat) => playerCard(player, seat, lookOf(seat))),
  );

/** @param {string} name @param {number | string} score */
export const nameAndScore = (name, score) => t("page_game.name_and_score", { name, score });

/** @param {Result} result */
export const adjustmentList = ({ adjustments }) =>
  h(
    "ul",
    { class: "plain-list adjustments" },
    adjustments.map(({ text, score }) =>
      h("li", null, h("span", null, text), h("strong", { class: "number" }, signed(score))),
    ),
  );
