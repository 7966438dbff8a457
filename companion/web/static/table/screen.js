// The screen of a game in progress. It lays the parts out and hands each the state.
import { createBoard } from "../common/board/board.js";
import { mountCameraPreview, watchCamera } from "../common/camera/state.js";
import { stayAwake } from "../common/device/awake.js";
import { scoreSheet } from "../common/game/sheet.js";
import { gameOnTable } from "../common/server/store.js";
import { h } from "../common/ui/dom.js";
import { settle } from "../common/ui/taps.js";
import { actionBar } from "./actions.js";
import { createComposer } from "./composer.js";
import { openSquareDialog } from "./dialogs/square.js";
import { cameraNotes, latestCard } from "./news.js";
import { questionSlot } from "./questions.js";
import { createScoreboard } from "./scoreboard.js";
import { tileAt, tilesOnBoard } from "./tiles.js";

const CLEARANCE_PX = 4;

/** @param {Game} game */
export function tableScreen({ premiums }) {
  const board = createBoard({ premiums, onSquare });
  const composer = createComposer({ onChange: drawBoard, board });
  const scoreboard = createScoreboard();
  const sheet = scoreSheet({ newestFirst: true });
  const [latest, notes, question, actions] = [
    latestCard(),
    cameraNotes(),
    questionSlot(uncover),
    actionBar(),
  ];
  const preview = h("div", { class: "table-preview", hidden: true });
  const awake = stayAwake();
  const news = h(
    "div",
    { class: "table-news" },
    latest.element,
    notes.elements,
    awake.element,
    h("div", { class: "table-record" }, sheet.element, preview),
  );
  const scroller = h(
    "div",
    { class: "table-scroll" },
    h("div", { class: "table-board" }, board.element),
    news,
  );
  const element = h(
    "div",
    { class: "table" },
    scoreboard.element,
    h("div", { class: "table-stage" }, scroller, question.element, composer.element, actions.element),
  );
  /** @type {CameraState | null} */
  let camera = null;

  /** On a phone a question rises over the board, which scrolls, or else shrinks, to keep its tiles in view. */
  function uncover() {
    const cells = (composer.element.hidden ? question.squares() : []).map(([row, col]) =>
      board.cell(row, col),
    );
    const edges = () =>
      cells.map((cell) => cell.getBoundingClientRect()).flatMap(({ top, bottom }) => [top, bottom]);
    board.element.style.maxWidth = "";
    const view = scroller.getBoundingClientRect();
    if (!cells.length || !view.height) return; // on a wide screen the question lies beside the board
    const share = (view.height - 2 * CLEARANCE_PX) / (Math.max(...edges()) - Math.min(...edges()));
    if (share < 1) board.element.style.maxWidth = `${share * board.element.clientWidth}px`;
    const below = Math.max(...edges()) + CLEARANCE_PX - view.bottom;
    scroller.scrollTop += Math.min(Math.max(0, below), Math.min(...edges()) - CLEARANCE_PX - view.top);
  }

  /** @param {number} row @param {number} col */
  function onSquare(row, col) {
    const game = gameOnTable();
    if (tileAt(game, row, col)) openSquareDialog(game, row, col);
    else composer.startAt(row, col);
  }

  function drawBoard() {
    const { tiles, cursor } = composer.shown();
    board.show({ tiles: [...tilesOnBoard(gameOnTable()), ...tiles], cursor, unseen: camera?.unseen });
    const wasComposing = element.classList.contains("composing");
    element.classList.toggle("composing", !composer.element.hidden);
    if (wasComposing && composer.element.hidden)
      for (const part of [news, question.element, actions.element]) settle(part);
  }

  /** @param {Game} game */
  function draw(game) {
    for (const part of [composer, actions, sheet]) part.update(game, camera);
    const [newPlay, newNotes, newQuestion] = [
      latest.update(game, camera),
      notes.update(game, camera),
      question.update(game),
    ];
    if (newPlay || newNotes || newQuestion) settle(news);
    if (newQuestion) settle(question.element);
    drawBoard();
  }

  /** @param {State} state */
  function update(state) {
    scoreboard.update(state);
    draw(gameOnTable());
  }

  /** @param {CameraState} state */
  function onCamera(state) {
    camera = state;
    draw(gameOnTable());
  }

  const resizes = new ResizeObserver(uncover);
  resizes.observe(scroller);

  const cleanUps = [
    () => resizes.disconnect(),
    watchCamera(onCamera),
    mountCameraPreview(preview),
    scoreboard.destroy,
    composer.destroy,
    awake.destroy,
  ];
  return { element, update, destroy: () => cleanUps.forEach((cleanUp) => cleanUp()) };
}
