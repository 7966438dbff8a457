// Each player's total, turn by turn.
import { nameAndScore } from "../common/game/totals.js";
import { labels, number, t } from "../common/text.js";
import { fill, h, svg } from "../common/ui/dom.js";

// In ems, so that the chart grows with the text. The left margin holds the axis labels.
const MARGIN = { left: 2.4, right: 0.5, top: 0.6, bottom: 0.6 };
const GRID_STEPS = [5, 10, 25, 50, 100, 200, 500];
const MOST_GRID_LINES = 5;

/** @param {number} low @param {number} high */
function gridValues(low, high) {
  const least = (high - low) / MOST_GRID_LINES;
  const step = GRID_STEPS.find((size) => size >= least) ?? Math.ceil(least);
  const [first, last] = [Math.floor(low / step), Math.max(1, Math.ceil(high / step))];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {Game} game @param {number} width @param {number} height @param {number} em */
function plot({ players, turns }, width, height, em) {
  const totals = [players.map(() => 0), ...turns.map((turn) => turn.totals)];
  const grid = gridValues(Math.min(...totals.flat()), Math.max(...totals.flat()));
  const [left, right, top, bottom] = [
    MARGIN.left * em,
    width - MARGIN.right * em,
    MARGIN.top * em,
    height - MARGIN.bottom * em,
  ];
  /** @param {number} index */
  const x = (index) => left + ((right - left) * index) / Math.max(1, turns.length);
  /** @param {number} value */
  const y = (value) => bottom - ((bottom - top) * (value - grid[0])) / (grid[grid.length - 1] - grid[0]);

  /** @param {number} value */
  const gridLine = (value) => [
    svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - em / 2, y: y(value) }, number(value)),
  ];

  /** @param {unknown} _ @param {number} seat */
  function series(_, seat) {
    const ownTurns = turns.flatMap((turn, index) => (turn.player === seat ? [index + 1] : []));
    const points = [0, ...ownTurns, turns.length].map((index) => `${x(index)},${y(totals[index][seat])}`);
    return svg(
      "g",
      { "data-player": seat },
      svg("polyline", { points: points.join(" ") }),
      svg("circle", { cx: x(turns.length), cy: y(totals[turns.length][seat]), r: em / 4 }),
    );
  }

  const description = t("page_review.chart", {
    totals: labels(players.map(({ name, score }) => nameAndScore(name, score))),
  });
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": description },
    grid.map(gridLine),
    players.map(series),
  );
}

/**
 * Lines differ by dash as well as by colour, so the key shows a piece of each.
 * @param {Player} player @param {number} seat
 */
const keyEntry = ({ name }, seat) =>
  h(
    "li",
    { "data-player": seat },
    svg("svg", { viewBox: "0 0 28 8", "aria-hidden": true }, svg("polyline", { points: "2,4 26,4" })),
    name,
  );

export function scoreChart() {
  const area = h("div", { class: "chart-area" });
  const key = h("ul", { class: "plain-list row chart-key" });
  /** @type {Game | undefined} */
  let game;

  function draw() {
    if (game && area.clientWidth)
      fill(
        area,
        plot(game, area.clientWidth, area.clientHeight, parseFloat(getComputedStyle(area).fontSize)),
      );
  }

  /** @param {Game} next */
  function update(next) {
    game = next;
    fill(key, game.players.map(keyEntry));
    draw();
  }

  const observer = new ResizeObserver(draw);
  observer.observe(area);
  const element = h(
    "section",
    { class: "card stack chart" },
    h("div", { class: "spread" }, h("h2", null, t("page_review.how_it_went")), key),
    area,
  );
  return { element, update, destroy: () => observer.disconnect() };
}
