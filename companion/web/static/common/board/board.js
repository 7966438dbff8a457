// Draws a board, or a square slice of one, as a grid that works by touch, mouse and arrow keys.
import { labels, t } from "../text.js";
import { fill, h, sure } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { tileElement, tileName } from "./tiles.js";

/** @type {Record<string, {label: string, name: string}>} */
export const PREMIUMS = {
  W: { label: t("page_board.triple_word_label"), name: t("page_board.triple_word") },
  w: { label: t("page_board.double_word_label"), name: t("page_board.double_word") },
  L: { label: t("page_board.triple_letter_label"), name: t("page_board.triple_letter") },
  l: { label: t("page_board.double_letter_label"), name: t("page_board.double_letter") },
};
const STAR = "H8";
const MARKS = {
  last: t("page_board.last_play"),
  pending: t("page_board.pending"),
  draft: t("page_board.draft"),
  unsure: t("page_board.unsure"),
};
const TYPING = { across: t("page_board.typing_across"), down: t("page_board.typing_down") };
/** @type {Record<string, Square | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number} col */
const columnLetter = (col) => String.fromCharCode("A".charCodeAt(0) + col);

/** @param {number} row @param {number} col */
export const squareName = (row, col) => `${columnLetter(col)}${row + 1}`;

/**
 * @param {HTMLElement} cell @param {PlacedTile | undefined} placed
 * @param {"across" | "down" | false} direction @param {boolean} unseen
 */
function drawSquare(cell, placed, direction, unseen) {
  const { square, premium = "" } = cell.dataset;
  const look = [placed?.tile, placed?.points, placed?.mark, direction, unseen].join();
  if (cell.dataset.look === look) return;
  cell.dataset.look = look;
  cell.classList.toggle("cursor", Boolean(direction) && !placed);
  cell.classList.toggle("unseen", unseen);

  /** @type {(string | Nothing)[]} */
  let spoken = [
    square === STAR && t("page_board.star"),
    PREMIUMS[premium]?.name,
    direction && TYPING[direction],
  ];
  if (placed) {
    spoken = [tileName(placed.tile), placed.mark && MARKS[placed.mark]];
    fill(cell, tileElement(placed.tile, placed.points, placed.mark));
  } else if (direction) fill(cell, icon(direction === "across" ? "right" : "down"));
  else fill(cell, square === STAR && icon("star"));
  if (unseen) spoken.push(t("page_board.unseen"));
  cell.setAttribute("aria-label", labels([square, ...spoken].flatMap((part) => part || [])));
}

/**
 * @param {{premiums: string[], origin?: number[], label?: string, onSquare?: (row: number, col: number) => void}} layout
 */
export function createBoard({ premiums, origin = [0, 0], label = t("page_board.board"), onSquare }) {
  const rows = premiums.map((_, index) => origin[0] + index);
  const cols = premiums.map((_, index) => origin[1] + index);
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  /** @type {HTMLElement | undefined} */
  let tabStop;

  /** @param {HTMLElement} cell */
  function moveTabStop(cell) {
    if (tabStop) tabStop.tabIndex = -1;
    tabStop = cell;
    cell.tabIndex = 0;
  }

  /** @param {number} row @param {number} col */
  const focus = (row, col) => cells.get(squareName(row, col))?.focus({ preventScroll: true });

  /** @param {number} row @param {number} col */
  const cellAt = (row, col) => sure(cells.get(squareName(row, col)));

  /** @param {KeyboardEvent} event @param {number} row @param {number} col */
  function onKey(event, row, col) {
    const step = ARROWS[event.key];
    if (step) focus(row + step[0], col + step[1]);
    else if (event.key === "Enter" || event.key === " ") onSquare?.(row, col);
    else return;
    event.preventDefault();
  }

  /** @param {number} row @param {number} col */
  function createCell(row, col) {
    const square = squareName(row, col);
    const premium = premiums[row - origin[0]][col - origin[1]];
    /** @type {Props<HTMLDivElement> | undefined} */
    const input = onSquare && {
      tabindex: -1,
      onclick: () => onSquare(row, col),
      onkeydown: (event) => onKey(event, row, col),
      onfocus: (event) => moveTabStop(event.currentTarget),
    };
    const cell = h("div", {
      class: "square",
      role: onSquare ? "gridcell" : "cell",
      dataset: { square, premium },
      ...input,
    });
    if (premium in PREMIUMS) cell.dataset.label = PREMIUMS[premium].label;
    cells.set(square, cell);
    return cell;
  }

  /** @param {string} className @param {Child[]} labels */
  const ruler = (className, labels) =>
    h(
      "div",
      { class: className, "aria-hidden": true },
      labels.map((text) => h("span", null, text)),
    );
  const frame = h(
    "div",
    { class: "board-frame" },
    ruler("board-letters", cols.map(columnLetter)),
    ruler(
      "board-numbers",
      rows.map((row) => row + 1),
    ),
    h(
      "div",
      { class: "board-grid", role: onSquare ? "grid" : "table", "aria-label": label },
      rows.map((row) =>
        h(
          "div",
          { class: "board-row", role: "row" },
          cols.map((col) => createCell(row, col)),
        ),
      ),
    ),
  );
  frame.style.setProperty("--squares", String(premiums.length));
  if (onSquare) moveTabStop(cells.get(STAR) ?? cellAt(rows[0], cols[0]));

  /**
   * `unseen` names the squares that the camera cannot see.
   * @param {{tiles?: PlacedTile[], cursor?: Cursor | null, unseen?: string[]}} [shown]
   */
  function show({ tiles = [], cursor = null, unseen = [] } = {}) {
    const placed = new Map(tiles.map((tile) => [squareName(tile.row, tile.col), tile]));
    const cursorAt = cursor && squareName(cursor.row, cursor.col);
    for (const [square, cell] of cells) {
      const direction = square === cursorAt && (cursor?.across ? "across" : "down");
      drawSquare(cell, placed.get(square), direction, unseen.includes(square));
    }
  }

  show();
  return { element: h("div", { class: "board" }, frame), show, focus, cell: cellAt };
}

/**
 * Tiles that are only suggested.
 * @param {PlacedTile[]} tiles @returns {PlacedTile[]}
 */
export const asDraft = (tiles) => tiles.map((tile) => ({ ...tile, mark: "draft" }));

/** @param {(PlacedTile & {last: boolean})[]} tiles @returns {PlacedTile[]} */
export const withLastMarked = (tiles) =>
  tiles.map((tile) => ({ ...tile, mark: tile.last ? "last" : undefined }));
