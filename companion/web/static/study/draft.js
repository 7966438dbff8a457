// The word being laid: where it starts, which way it runs, which tiles it holds, and the keys that type it.
import { asDraft } from "../common/board/board.js";
import { t } from "../common/text.js";
import { closestTo, sure } from "../common/ui/dom.js";

/** @param {StudySetup["slice"]} slice */
export function createDraft({ origin, premiums }) {
  /** @type {{row: number, col: number} | null} */
  let start = null;
  let across = true;
  /** @type {Piece[]} */
  let pieces = [];

  /** @param {number} index */
  const squareAt = (index) => ({
    row: sure(start).row + (across ? 0 : index),
    col: sure(start).col + (across ? index : 0),
  });
  const room = () => premiums.length - (across ? sure(start).col - origin[1] : sure(start).row - origin[0]);

  return {
    /**
     * The word moves with its start. Tiles that would fall off the edge go back to the rack.
     * @param {number} row @param {number} col
     */
    startAt(row, col) {
      if (start?.row === row && start?.col === col) across = !across;
      start = { row, col };
      pieces = pieces.slice(0, room());
    },
    /**
     * Says why not, if the tile cannot be laid.
     * @param {Piece} piece
     */
    add(piece) {
      if (!start) return t("page_study.tap_a_square");
      if (pieces.length === room()) return t("page_study.edge");
      pieces.push(piece);
      return null;
    },
    takeBack: () => pieces.pop(),
    clear: () => (pieces = []),
    /** @param {Piece} piece */
    holds: (piece) => pieces.includes(piece),
    last: () => pieces.at(-1),
    tiles: () => asDraft(pieces.map((piece, index) => ({ ...squareAt(index), ...piece }))),
    cursor: () => (start && pieces.length < room() ? { ...squareAt(pieces.length), across } : null),
  };
}

/**
 * @typedef {object} Round
 * @property {Piece[]} pieces
 * @property {ReturnType<typeof createDraft>} draft
 * @property {(piece: Piece) => void} lay
 * @property {() => void} takeBack
 * @property {() => void} clear
 * @property {() => void} submit
 * @property {(why: string) => void} refuse
 */

/**
 * Returns a function that stops listening.
 * @param {Round} round
 */
export function listenForTyping({ pieces, draft, lay, takeBack, clear, submit, refuse }) {
  let awaited = ""; // the H of a CH tile that was laid by its C

  /** @param {string} letter */
  function type(letter) {
    /** @param {(tile: string) => boolean} test */
    const free = (test) => pieces.find((piece) => !draft.holds(piece) && test(piece.tile));
    const skip = awaited === letter;
    awaited = "";
    if (skip) return;
    const last = draft.last();
    const joined = last && free((tile) => tile === last.tile + letter);
    const piece = joined ?? free((tile) => tile === letter) ?? free((tile) => tile.startsWith(letter));
    if (!piece) return refuse(t("page_study.not_on_rack", { letter }));
    if (joined) takeBack();
    else awaited = piece.tile.slice(1);
    lay(piece);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if ((event.ctrlKey && !event.altKey) || event.metaKey) return; // AltGr, which types Ł, is Ctrl with Alt
    const onControl = closestTo(event, 'a, button:not([aria-disabled="true"])');
    if (event.key === "Backspace") takeBack();
    else if (event.key === "Escape") clear();
    else if (event.key === "Enter" && draft.last() && !onControl) submit();
    else if (/^\p{L}$/u.test(event.key)) {
      // Enter should now score the word, and not press Shuffle again.
      if (onControl instanceof HTMLElement) onControl.blur();
      type(event.key.toUpperCase());
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Captured, because the board would take Enter as a tap on a square.
  document.addEventListener("keydown", onKey, true);
  return () => document.removeEventListener("keydown", onKey, true);
}
