// The page for viewers. It has no control that could change a game.
import { stayAwake } from "../common/device/awake.js";
import { playerCards } from "../common/game/totals.js";
import { startPage } from "../common/page.js";
import { Refusal } from "../common/server/http.js";
import { number, signed, t } from "../common/text.js";
import { byId, h, region } from "../common/ui/dom.js";
import { followBoard, latestNews, publicBoard, unseenTiles } from "../common/watching/follow.js";

const EVERY_MS = 2000;

/** @param {{game: PublicGame, timed: boolean}} shown */
function totals({ game, timed }) {
  const cards = playerCards(game.players, (seat) => ({
    highlighted: game.players[seat].on_turn,
    clock: timed,
  }));
  cards
    .querySelectorAll(".player-clock")
    .forEach((face, seat) => face.setAttribute("data-clock", String(seat)));
  return cards;
}

/** @param {PublicGame} game */
function sheet({ players, turns }) {
  /** @param {(typeof turns)[number]} turn */
  const line = ({ player, label, at, withdrawn, score, total }) =>
    h(
      "tr",
      { "data-player": player },
      h("th", { scope: "row" }, players[player].name),
      h("td", null, withdrawn ? h("s", null, label) : label, " ", h("span", { class: "muted small" }, at)),
      h("td", { class: "figure" }, signed(score)),
      h("td", { class: "figure" }, h("strong", null, number(total))),
    );
  return [
    h("h2", { class: "eyebrow" }, t("page_watch.turns")),
    h("table", { class: "data" }, h("tbody", null, turns.map(line).reverse())),
  ];
}

/** @param {{game: PublicGame, timed: boolean}} shown */
function drawGame({ game, timed }) {
  return [
    h("div", { class: "watch-totals stack" }, totals({ game, timed }), news.element),
    h("div", { class: "watch-board" }, publicBoard(game)),
    h(
      "div",
      { class: "watch-details stack" },
      !game.over && h("section", { class: "card stack" }, unseenTiles(game)),
      game.turns.length > 0 && h("section", { class: "card stack" }, sheet(game)),
    ),
  ];
}

/** @param {WatchedView} view */
function noticeOf({ game, waiting, trouble }) {
  if (trouble) return trouble instanceof Refusal ? trouble.message : t("page_watch.lost");
  if (game) return null;
  return waiting ? t("page_watch.waiting") : t("page_watch.no_game");
}

const page = byId("watch");
const lag = region(byId("lag"), (/** @type {number} */ count) => t("page_watch.behind", { count }));
const notice = region(h("p", { class: "notice plain", role: "status", hidden: true }), String);
const news = region(h("p", { class: "watch-news", role: "status" }), String);
const shown = region(h("div", { class: "watch" }), drawGame);

/** @param {WatchedView} view */
function show(view) {
  document.body.classList.toggle("has-game", Boolean(view.game));
  lag.update(view.delay || null);
  notice.update(noticeOf(view));
  shown.update(view.game && { game: view.game, timed: Boolean(view.clock) });
  news.update(view.game && latestNews(view.game));
}

startPage();
page.append(notice.element, shown.element, stayAwake().element);
followBoard({ element: page, everyMs: EVERY_MS, show });
