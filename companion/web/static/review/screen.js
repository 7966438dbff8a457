// After a game: the result, the chart, the best plays, the replay and the downloads.
import { stayAwake } from "../common/device/awake.js";
import { scoreChart } from "../common/game/chart.js";
import { correct, pastGames } from "../common/game/following.js";
import { pictureButton } from "../common/game/picture.js";
import { scoreSheet } from "../common/game/sheet.js";
import { adjustmentList, playerCards } from "../common/game/totals.js";
import { putOnTable, send } from "../common/server/commands.js";
import { api, attempt, newestOnly } from "../common/server/http.js";
import { subscribe } from "../common/server/store.js";
import { dateAndTime, t } from "../common/text.js";
import { button, fill, h, region, sure } from "../common/ui/dom.js";
import { openWordListDialog } from "../common/words/lists.js";
import { openLookupDialog } from "../common/words/lookup.js";
import { downloadsCard } from "./downloads.js";
import { missesCard } from "./misses.js";
import { printedSheet } from "./printed.js";
import { createReplay } from "./replay.js";

/** @typedef {{end: (game: Game) => void, square: (game: Game, row: number, col: number) => void}} Repairs */

/**
 * The game in play that a finished one took the table from.
 * @type {Game | null}
 */
let putAside = null;

subscribe(({ game }, previous) => {
  const before = previous?.game;
  if (before && before.id !== game?.id) putAside = game?.over && !before.over ? before : null;
});

/** @param {Game} game @param {Repairs} repairs @param {() => unknown} [reload] */
function nextSteps(game, repairs, reload) {
  const { id, over, current, actions } = game;
  /** @param {string} label @param {string} style @param {(replace: boolean) => Promise<unknown>} start */
  const takeOver = (label, style, start) =>
    button(label, () => attempt(() => putOnTable(start, label)), style);
  /** @param {string} label @param {string} style @param {string} gameId */
  const reopen = (label, style, gameId) =>
    takeOver(label, style, (replace) => send("/api/games/{game_id}/reopen", { game_id: gameId, replace }));
  const names = putAside?.players.map(({ name }) => name) ?? [];
  return [
    current && putAside && reopen(t("page_review.go_back_to", { names }), "primary", putAside.id),
    over &&
      takeOver(t("page_review.rematch"), "primary", (replace) =>
        send("/api/games/rematch", { game: id, replace }),
      ),
    over && h("a", { class: "button", href: "#/new" }, t("page_common.new_game")),
    !current &&
      actions.end &&
      button(t("page_table.end_game"), () => repairs.end(game), game.ending ? "primary" : ""),
    !current && reopen(t("page_review.reopen"), over || game.ending ? "" : "primary", id),
    pictureButton(id),
    current && !over && h("a", { class: "button primary", href: "#/" }, t("page_common.back_to_table")),
    button(t("page_game.word_list"), () => attempt(() => openWordListDialog(game, reload)), "quiet compact"),
    over && actions.lookup && button(t("page_game.look_up"), () => openLookupDialog(game), "quiet compact"),
    (over || !current) &&
      actions.undo &&
      button(t("page_game.undo"), () => correct(game, "undo"), "quiet compact", { title: actions.undo }),
  ];
}

/** @param {Game} game @param {Repairs} repairs @param {() => unknown} [reload] */
function drawResult(game, repairs, reload) {
  const { result, players } = game;
  return [
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, `${dateAndTime(game.started)} · ${game.tile_set.title}`),
      h("h1", null, result?.text ?? t("page_review.so_far")),
      result && adjustmentList(result),
      h("div", { class: "row" }, nextSteps(game, repairs, reload)),
    ),
    playerCards(players, (seat) => ({ highlighted: result?.winners.includes(seat) })),
  ];
}

/** @param {Game["highlights"]} highlights @param {(turn: number) => void} showTurn */
function drawHighlights({ best_plays: best, bingos }, showTurn) {
  /** @param {Game["highlights"]["bingos"][number]} play */
  const line = ({ player, name, word, score, index }) =>
    h(
      "li",
      null,
      h(
        "button",
        {
          type: "button",
          class: "turn is-play highlight",
          "data-player": player,
          onclick: () => showTurn(index + 1),
        },
        h("span", { class: "turn-name" }, name),
        h("span", { class: "turn-label" }, word),
        h("span", { class: "turn-total" }, score),
      ),
    );
  /** @param {Game["highlights"]["bingos"]} plays */
  const list = (plays) =>
    plays.length
      ? h("ol", { class: "plain-list" }, plays.map(line))
      : h("p", { class: "muted" }, t("page_review.none"));
  return [
    h("h2", null, t("page_review.top_scores")),
    list(best),
    h("h2", null, t("page_review.bingos")),
    list(bingos),
  ];
}

/** @param {Game} first @param {Repairs} repairs @param {() => unknown} [reload] */
function review(first, repairs, reload) {
  let latest = first;
  const chart = scoreChart();
  const sheet = scoreSheet({ newestFirst: false });
  const replay = createReplay(first, sheet.markOpenings, repairs.square);
  const misses = missesCard(first, replay.showBest);
  const printed = region(h("section", { class: "printed" }), printedSheet);
  const awake = stayAwake();
  const result = region(h("section", { class: "result" }), (/** @type {Game} */ game) =>
    drawResult(game, repairs, reload),
  );
  const highlights = region(
    h("section", { class: "card stack highlights" }),
    (/** @type {Game["highlights"]} */ found) => drawHighlights(found, replay.reveal),
  );
  const element = h(
    "div",
    { class: "page review" },
    result.element,
    chart.element,
    highlights.element,
    misses.element,
    replay.element,
    sheet.element,
    downloadsCard(() => latest),
    awake.element,
    printed.element,
  );

  /** @param {Game} game */
  function show(game) {
    latest = game;
    result.update(game);
    highlights.update(game.highlights);
    for (const part of [chart, sheet, replay, misses, printed]) part.update(game);
  }

  return { element, show, destroy: () => [chart, awake].forEach((part) => part.destroy()) };
}

/**
 * The game on the table, once it is over. It can still be corrected, so it follows the state.
 * @param {Game} game @param {Repairs} repairs
 */
export function finishedScreen(game, repairs) {
  const { element, show, destroy } = review(game, repairs);
  return { element, destroy, update: (/** @type {State} */ state) => show(sure(state.game)) };
}

/** @param {string} id @param {Repairs} repairs */
export function pastGameScreen(id, repairs) {
  const element = h("div");
  /** @type {ReturnType<typeof review> | null} */
  let shown = null;

  /** @param {Game} game */
  function show(game) {
    if (!shown) fill(element, (shown = review(game, repairs, update)).element);
    shown.show(game);
  }

  /** @param {Error} error */
  function showMissing(error) {
    const back = h("p", null, h("a", { href: "#/games" }, t("page_review.back_to_games")));
    shown?.destroy();
    shown = null;
    fill(
      element,
      h(
        "div",
        { class: "page stack" },
        h("h1", null, t("page_review.cannot_show")),
        h("p", null, error.message),
        back,
      ),
    );
  }

  const ask = () =>
    api.get("/api/games/{game_id}", { game_id: id }).catch((/** @type {Error} */ error) => error);
  const update = newestOnly(ask, (found) => (found instanceof Error ? showMissing(found) : show(found)));
  const reload = () => update();
  pastGames.addEventListener("change", reload);

  function destroy() {
    pastGames.removeEventListener("change", reload);
    shown?.destroy();
  }
  return { element, update, destroy };
}
