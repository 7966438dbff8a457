// Types a play onto the board, by tapping tiles or with a keyboard, and shows its score before it is played.
import { asDraft } from "../common/board/board.js";
import { UNNAMED_BLANK, asBlanks, isBlank, tileKey, tileKeys, withPoints } from "../common/board/tiles.js";
import { wordScores } from "../common/game/arithmetic.js";
import { nameOnTurn } from "../common/game/following.js";
import { playPreviewer, playSummary, submitPlay } from "../common/game/typed-play.js";
import { gameOnTable } from "../common/server/store.js";
import { t } from "../common/text.js";
import { button, classes, closestTo, fill, h, region, sure } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { openSquareDialog } from "./dialogs/square.js";
import { createDraft } from "./draft.js";
import { tileAt } from "./tiles.js";

/** @param {Play} play */
const otherWords = (play) => play.words.length > 1 && h("span", { class: "muted" }, wordScores(play));

/** @param {{board: Board, onChange: () => void}} parts */
export function createComposer({ board, onChange }) {
  const draft = createDraft({
    size: gameOnTable().premiums.length,
    isTaken: (row, col) => tileAt(gameOnTable(), row, col),
  });
  const status = h("p", { class: "composer-status", role: "status" });
  const keys = region(h("div"), drawKeys);
  const controls = region(h("div", { class: "composer-controls" }), drawControls);
  const playButton = button("", play, "primary compact composer-play");
  const element = h(
    "section",
    {
      class: "composer",
      hidden: true,
      "aria-label": t("page_game.type_a_play"),
      onmousedown: (event) => event.preventDefault(), // the focus stays on the board, where Enter plays the word
    },
    // Play is at the top, well away from the bar that comes back when the play is in.
    h("div", { class: "composer-head" }, status, playButton),
    keys.element,
    controls.element,
  );
  const preview = playPreviewer(showPreview);
  /** @returns {TypedPlay} */
  const body = () => ({ tiles: draft.tiles().map(({ row, col, tile }) => [row, col, tile]) });
  let blankNext = false;
  /** @type {{row: number, col: number}[]} */
  let occupied = [];

  /** @param {Preview | null} answer */
  function showPreview(answer) {
    const [made, count] = [answer?.play, draft.pastEdge()];
    status.className = classes("composer-status", !made && "muted");
    if (blankNext) fill(status, t("page_table.which_blank"));
    else if (count) fill(status, t("page_table.past_edge", { count }));
    else if (made) fill(status, h("strong", null, playSummary(made)), " ", otherWords(made));
    else fill(status, answer?.problem ?? t("page_table.type_help"));
  }

  /** @param {{blanks: boolean}} shown */
  function drawKeys({ blanks }) {
    const { alphabet } = gameOnTable();
    const blankKey = tileKey({ tile: UNNAMED_BLANK }, toggleBlank, { "aria-pressed": blanks });
    return tileKeys(t("page_table.keys"), blanks ? asBlanks(alphabet) : alphabet, add, blankKey);
  }

  /** @param {{across: boolean, empty: boolean}} shown */
  function drawControls({ across, empty }) {
    const direction = across ? t("page_table.across") : t("page_table.down");
    return [
      button(icon("close"), close, "compact", { "aria-label": t("page_table.cancel_play") }),
      button([icon(across ? "right" : "down"), direction], () => change(draft.turn), "compact", {
        "data-key": "direction",
      }),
      button(t("page_table.missed_tile"), fixMissedTile, "quiet compact", { disabled: !empty }),
      button(icon("backspace"), () => change(draft.removeLast), "compact", {
        "aria-label": t("page_table.delete_tile"),
        "data-key": "delete",
        "data-repeats": true,
        disabled: empty,
      }),
    ];
  }

  /** @param {() => unknown} [edit] */
  function change(edit) {
    edit?.();
    const game = gameOnTable();
    const empty = draft.tiles().length === 0;
    const cursor = draft.cursor();
    occupied = empty && cursor ? [cursor] : draft.tiles();
    element.hidden = !draft.isOpen();
    keys.update({ blanks: blankNext });
    controls.update({ across: draft.isAcross(), empty });
    fill(playButton, t("page_table.play_for", { name: nameOnTurn(game) }));
    playButton.disabled = empty || draft.pastEdge() > 0;
    preview(playButton.disabled || blankNext ? null : body());
    onChange();
  }

  /** @param {string} tile */
  function add(tile) {
    blankNext = false;
    change(() => draft.add(tile));
  }

  function toggleBlank() {
    change(() => (blankNext = !blankNext));
  }

  function close() {
    const [square] = occupied;
    if (square && element.contains(document.activeElement)) board.focus(square.row, square.col);
    blankNext = false;
    change(draft.close);
  }

  // `update` closes the composer when the play arrives, which can be well before this answer does.
  function play() {
    if (!playButton.disabled) submitPlay(body());
  }

  function fixMissedTile() {
    const { row, col } = sure(draft.cursor());
    close();
    openSquareDialog(gameOnTable(), row, col);
  }

  /**
   * C then H is the single tile CH, in a set that has one.
   * @param {string} key
   */
  function typeLetter(key) {
    /** @param {string} text */
    const find = (text) => gameOnTable().alphabet.find(({ blank }) => blank === text.toLowerCase());
    const previous = draft.tiles().at(-1)?.tile;
    const pair = previous && !blankNext && find(previous + key);
    const letter = pair || find(key);
    if (!letter) return;
    const asBlank = pair ? isBlank(previous) : blankNext;
    if (element.contains(document.activeElement)) board.focus(occupied[0].row, occupied[0].col);
    if (pair) draft.removeLast();
    add(asBlank ? letter.blank : letter.tile);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!draft.isOpen() || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") close();
    else if (event.key === "Backspace") change(draft.removeLast);
    else if (event.key === UNNAMED_BLANK) toggleBlank();
    else if (event.key === "Enter" && draft.tiles().length && !closestTo(event, "button, a")) play();
    else if (/^\p{L}$/u.test(event.key)) typeLetter(event.key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Game} game */
  function update(game) {
    if (!draft.isOpen()) return;
    // The camera or another phone has put tiles where this play was going, so it is most likely in already.
    if (occupied.some(({ row, col }) => tileAt(game, row, col))) close();
    else change();
  }

  document.addEventListener("keydown", onKey, { capture: true });
  return {
    element,
    update,
    destroy: () => document.removeEventListener("keydown", onKey, { capture: true }),
    /** @param {number} row @param {number} col */
    startAt: (row, col) => change(() => draft.startAt(row, col)),
    shown: () => ({
      tiles: asDraft(
        draft.tiles().map((placed) => ({ ...placed, ...withPoints(gameOnTable(), placed.tile) })),
      ),
      cursor: draft.cursor(),
    }),
  };
}
