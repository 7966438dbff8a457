// The overlay for a broadcast. Viewers see all that it draws, so it never shows an error.
import { number } from "../common/text.js";
import { byId, classes, h, region } from "../common/ui/dom.js";
import { followBoard, latestNews, publicBoard, unseenTiles } from "../common/watching/follow.js";

const EVERY_MS = 500;

/** @type {{parts: string[], player: number | null, view: Watched}} */
const { parts, player: onlyPlayer, view: opening } = JSON.parse(byId("opening").textContent);
const element = byId("overlay");
/** @param {string} part */
const has = (part) => parts.includes(part);

/** @param {PublicGame["players"][number]} player @param {number} seat @param {boolean} timed */
function playerPlate({ name, score, on_turn: onTurn }, seat, timed) {
  const shown = [
    has("names") && h("span", { class: "overlay-name" }, name),
    has("clocks") && timed && h("span", { class: "overlay-clock number", "data-clock": seat }),
    has("totals") && h("span", { class: "overlay-total number" }, number(score)),
  ].filter(Boolean);
  const wanted = shown.length > 0 && (onlyPlayer == null || onlyPlayer === seat + 1);
  return wanted && h("li", { class: classes("plate", onTurn && "on-turn") }, shown);
}

/** @param {{game: PublicGame, timed: boolean}} shown */
function draw({ game, timed }) {
  const news = has("last") && latestNews(game);
  const plates = game.players.map((player, seat) => playerPlate(player, seat, timed)).filter(Boolean);
  return [
    (has("board") || has("unseen")) &&
      h(
        "div",
        { class: "overlay-side" },
        has("board") && publicBoard(game),
        has("unseen") && !game.over && h("section", { class: "plate overlay-unseen" }, unseenTiles(game)),
      ),
    (news || plates.length > 0) &&
      h(
        "div",
        { class: "overlay-bar" },
        news && h("p", { class: "plate overlay-news" }, news),
        plates.length > 0 && h("ul", { class: "plain-list overlay-players" }, plates),
      ),
  ];
}

const { update } = region(element, draw);
/** @param {WatchedView} view */
const show = ({ game, clock }) => update(game && { game, timed: Boolean(clock) });

followBoard({ element, everyMs: EVERY_MS, opening, show });
