// The tiles to draw: those of the final plays, and those of the pending one.

/** @param {Cell} cell @param {Game} game @returns {Mark | undefined} */
function markOf(cell, game) {
  if (cell.unsure) return "unsure";
  return cell.last && !game.pending ? "last" : undefined;
}

/** @param {Game} game @returns {(Cell & {mark?: Mark})[]} */
export const tilesOnBoard = (game) => [
  ...game.board.map((cell) => ({ ...cell, mark: markOf(cell, game) })),
  ...(game.pending?.cells ?? []).map((cell) => ({ ...cell, mark: /** @type {const} */ ("pending") })),
];

/** @param {Game} game @param {number} row @param {number} col */
export const tileAt = (game, row, col) =>
  tilesOnBoard(game).find((cell) => cell.row === row && cell.col === col);
