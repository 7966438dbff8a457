// A play being typed: where the cursor is and which tiles are down. Whether it is legal is for the server to say.
import { sure } from "../common/ui/dom.js";

/**
 * `isTaken(row, col)` tells which squares the cursor must hop over.
 * @param {{size: number, isTaken: (row: number, col: number) => unknown}} board
 */
export function createDraft({ size, isTaken }) {
  /** @type {{row: number, col: number} | null} */
  let start = null;
  let across = true;
  /** @type {string[]} */
  let typed = [];

  /** The free squares from the start onwards. */
  function freeSquares() {
    const squares = [];
    for (let { row, col } = sure(start); row < size && col < size; across ? col++ : row++) {
      if (!isTaken(row, col)) squares.push({ row, col });
    }
    return squares;
  }

  function cursor() {
    const next = start && freeSquares()[typed.length];
    return next ? { ...next, across } : null;
  }

  return {
    cursor,
    isOpen: () => start !== null,
    isAcross: () => across,
    tiles: () =>
      start
        ? freeSquares()
            .slice(0, typed.length)
            .map((square, index) => ({ ...square, tile: typed[index] }))
        : [],
    turn: () => (across = !across),
    removeLast: () => typed.pop(),
    /** @param {string} tile */
    add: (tile) => typed.length < size && typed.push(tile),
    /** Tiles with no square left for them. They are kept, and come back when the word is moved or turned. */
    pastEdge: () => (start ? Math.max(0, typed.length - freeSquares().length) : 0),

    /**
     * Tapping the first square again turns the word. Tapping another moves it there.
     * @param {number} row @param {number} col
     */
    startAt(row, col) {
      if (start?.row === row && start.col === col) across = !across;
      start = { row, col };
    },

    close() {
      [start, across, typed] = [null, true, []];
    },
  };
}
