// Steps through a game on its own board. The study tools stand beside it.
import { asDraft, createBoard, withLastMarked } from "../common/board/board.js";
import { studyPanel } from "../common/game/study-panel.js";
import { nameAndScore } from "../common/game/totals.js";
import { api, attempt, newestOnly } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, fill, h } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";

/**
 * A play that came off has two lines, and the second starts from a board that still holds it.
 * @param {Turn[]} turns @param {number} shown
 */
function linesBefore(turns, shown) {
  if (turns[shown - 1]?.kind !== "withdrawn") return Math.max(0, shown - 1);
  return Math.max(
    0,
    turns.slice(0, shown).findLastIndex(({ kind, withdrawn }) => kind === "play" && withdrawn),
  );
}

/**
 * @param {Game} first @param {(openings: Opening[]) => void} onOpenings
 * @param {(game: Game, row: number, col: number) => void} fixSquare
 */
export function createReplay(first, onOpenings, fixSquare) {
  const { id, premiums } = first;
  let game = first;
  const board = createBoard({ premiums, label: t("page_review.replay_board"), onSquare });
  const caption = h("div", { class: "replay-caption", role: "status" });
  const note = h("p", { class: "notice plain small replay-note" });
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("page_review.turn"),
    oninput: (event) => goTo(event.currentTarget.valueAsNumber),
  });
  const study = studyPanel({ gameId: id, showTiles: drawBoard, goTo: reveal });
  /** @type {Position[]} */
  let positions = [];
  let shown = 0;
  let loaded = "";

  const mayStudy = () => !game.current || game.actions.hints;
  // The best plays are those that the player had in place of the turn on show.
  const beforeShown = () => linesBefore(game.turns, shown);

  /** @param {PlacedTile[] | null} suggested */
  function drawBoard(suggested) {
    if (!positions.length) return;
    const { tiles } = positions[suggested ? beforeShown() : shown];
    board.show({ tiles: suggested ? [...tiles, ...asDraft(suggested)] : withLastMarked(tiles) });
  }

  /** @param {number} turn */
  function goTo(turn) {
    if (!positions.length) return;
    shown = Math.max(0, Math.min(positions.length - 1, turn));
    slider.valueAsNumber = shown;
    const { text, totals } = positions[shown];
    const standing = game.players.map(({ name }, seat) => nameAndScore(name, totals[seat] ?? 0)).join(" · ");
    fill(caption, h("p", null, h("strong", null, text)), h("p", { class: "muted small number" }, standing));
    fill(note, positions[shown].note || null);
    drawBoard(null);
    if (mayStudy()) study.setTurn(shown, beforeShown());
  }

  /**
   * A correction is to the board as it ended, so that is shown first.
   * @param {number} row @param {number} col
   */
  function onSquare(row, col) {
    goTo(Infinity);
    fixSquare(game, row, col);
  }

  // Someone who has stepped back stays at that turn while the game goes on.
  const loadPositions = newestOnly(
    () => api.get("/api/games/{game_id}/positions", { game_id: id }),
    (found) => {
      const atTheEnd = shown >= positions.length - 1;
      positions = found.positions;
      slider.max = String(positions.length - 1);
      goTo(atTheEnd ? Infinity : shown);
    },
  );
  const loadOpenings = newestOnly(
    () => api.get("/api/study/games/{game_id}/openings", { game_id: id }),
    ({ openings }) => [study.showOpenings, onOpenings].forEach((show) => show(openings)),
  );

  /** @param {Game} next */
  function update(next) {
    game = next;
    const basis = JSON.stringify([game.revision, game.word_list?.name, mayStudy()]);
    if (basis === loaded) return;
    loaded = basis;
    study.element.hidden = !mayStudy();
    attempt(loadPositions);
    if (mayStudy()) attempt(loadOpenings);
  }

  /** @param {number} turn */
  function reveal(turn) {
    goTo(turn);
    element.scrollIntoView();
    slider.focus({ preventScroll: true });
  }

  /** @param {IconName} name @param {string} label @param {() => number} turn */
  const step = (name, label, turn) =>
    button(icon(name), () => goTo(turn()), "icon-only", { "aria-label": label, "data-repeats": true });
  const controls = h(
    "div",
    { class: "replay-controls" },
    step("start", t("page_review.first_turn"), () => 0),
    step("back", t("page_review.previous_turn"), () => shown - 1),
    slider,
    step("forward", t("page_review.next_turn"), () => shown + 1),
    step("end", t("page_review.last_turn"), () => Infinity),
  );
  const tools = h("div", { class: "stack replay-tools" }, controls, caption, note, study.element);
  const element = h(
    "section",
    { class: "card replay" },
    h("h2", null, t("page_review.replay")),
    board.element,
    tools,
  );

  /** @param {number} turn */
  function showBest(turn) {
    reveal(turn);
    study.search();
  }
  return { element, update, reveal, showBest };
}
