// "How is that 41?" Lays out the server's sums, word by word and tile by tile.
import { PREMIUMS } from "../board/board.js";
import { tileElement } from "../board/tiles.js";
import { labels, t } from "../text.js";
import { h } from "../ui/dom.js";

/**
 * One line, such as "AXE 18 · MA 4". A lone word says nothing that its score does not, so it shows its sum.
 * @param {Play} play
 */
export function wordScores({ words, bonus }) {
  const parts =
    words.length === 1 ? [words[0].arithmetic] : words.map(({ text, score }) => `${text} ${score}`);
  return [...parts, ...(bonus ? [t("page_game.bingo_bonus", { bonus })] : [])].join(" · ");
}

/** @param {Play["words"][number]["tiles"][number] & {code: string | null}} scored */
function scoredTile({ tile, points, code, new: isNew }) {
  return h(
    "span",
    { class: "scored-tile" },
    tileElement(tile, points, isNew && "last"),
    code && h("span", { class: "premium-tag", "data-premium": code }, PREMIUMS[code].label),
  );
}

/** @param {number} score @param {Child[]} children */
const line = (score, ...children) =>
  h("li", null, h("div", null, children), h("strong", { class: "sum number" }, score));

/** @param {Play["words"][number]} word @param {string[]} premiums */
function wordLine({ text, score, arithmetic, tiles: scored }, premiums) {
  const tiles = scored.map((tile) => ({ ...tile, code: tile.premium && premiums[tile.row][tile.col] }));
  const used = tiles.flatMap(({ tile, code }) =>
    code ? t("page_game.tile_on_premium", { tile, premium: PREMIUMS[code].name }) : [],
  );
  return line(
    score,
    h("div", { class: "tiles", role: "img", "aria-label": labels([text, ...used]) }, tiles.map(scoredTile)),
    h("p", { class: "muted small number" }, arithmetic),
  );
}

/** @param {Play} play @param {Game} game */
export function arithmetic(play, { premiums }) {
  return h(
    "ul",
    { class: "plain-list arithmetic", "aria-label": t("page_game.arithmetic") },
    play.words.map((word) => wordLine(word, premiums)),
    play.bonus > 0 && line(play.bonus, t("page_game.all_seven")),
    (play.words.length > 1 || play.bonus > 0) && line(play.score, h("strong", null, t("page_game.total"))),
  );
}
