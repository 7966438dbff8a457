// Tiles to look at and tiles to tap. The server writes a named blank in lower case and an unnamed one as "?".
import { t } from "../text.js";
import { classes, h } from "../ui/dom.js";

export const UNNAMED_BLANK = "?";

/** @param {string} tile */
export const isBlank = (tile) => tile === UNNAMED_BLANK || tile !== tile.toUpperCase();

/** @param {string} tile */
export function tileName(tile) {
  if (tile === UNNAMED_BLANK) return t("page_board.blank");
  return isBlank(tile) ? t("page_board.blank_as", { letter: tile.toUpperCase() }) : tile;
}

/** @param {string} tile @param {number} [points] @param {Mark | false} [mark] */
export function tileElement(tile, points, mark) {
  const blank = isBlank(tile);
  return h(
    "span",
    {
      class: classes(
        "tile",
        blank && "blank",
        tile === UNNAMED_BLANK && "unnamed",
        tile.length > 1 && "two-letters",
        mark,
      ),
      "data-points": blank ? null : points,
    },
    tile.toUpperCase(),
  );
}

/**
 * @param {TileFace} tileFace @param {(tile: string) => unknown} onpick
 * @param {Props<HTMLButtonElement>} [props]
 */
export function tileKey({ tile, points }, onpick, props) {
  return h(
    "button",
    {
      type: "button",
      class: "tile-key",
      "aria-label": tileName(tile),
      "data-key": tile,
      onclick: () => onpick(tile),
      ...props,
    },
    tileElement(tile, points),
  );
}

/**
 * @param {string} label @param {TileFace[]} tiles @param {(tile: string) => unknown} onpick
 * @param {Child[]} extraKeys
 */
export const tileKeys = (label, tiles, onpick, ...extraKeys) =>
  h(
    "div",
    { class: "tile-keys", role: "group", "aria-label": label },
    tiles.map((tile) => tileKey(tile, onpick)),
    extraKeys,
  );

/**
 * The alphabet as blanks: every letter alike and in order, so that it hints at no word.
 * @param {Game["alphabet"]} alphabet
 */
export const asBlanks = (alphabet) => alphabet.map(({ blank }) => ({ tile: blank }));

/** @param {Game} game @param {string} tile */
export const withPoints = (game, tile) => ({
  tile,
  points: game.alphabet.find((letter) => letter.tile === tile)?.points,
});
