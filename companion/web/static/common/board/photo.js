// A play's photo. It shows the upright board with half a square of margin, which photos.css relies on.
import { t } from "../text.js";
import { h } from "../ui/dom.js";
import { squareName } from "./board.js";

/** @param {HTMLElement} element @param {number} row @param {number} col */
function placed(element, row, col) {
  element.style.setProperty("--row", String(row));
  element.style.setProperty("--col", String(col));
  return element;
}

/**
 * One square, with its neighbours around it.
 * @param {string} url @param {number} row @param {number} col
 */
export function squarePhoto(url, row, col) {
  const picture = h("img", { src: url, alt: t("page_board.square_photo", { square: squareName(row, col) }) });
  return placed(h("div", { class: "square-photo" }, picture), row, col);
}

/**
 * The whole board, with the play's tiles outlined.
 * @param {string} url @param {Play["tiles"]} tiles
 */
export function playPhoto(url, tiles) {
  const outlines = tiles.map(([row, col]) => placed(h("span"), row, col));
  return h("div", { class: "play-photo" }, h("img", { src: url, alt: t("page_board.play_photo") }), outlines);
}
