// A chart of lines: each player's total turn by turn, or one player's scores game by game.
import { labels, number, t } from "../text.js";
import { fill, h, svg } from "../ui/dom.js";
import { nameAndScore } from "./totals.js";

/** @typedef {{name: string, points: number[][]}} Line each point is a step and a value */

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

/** @param {Line[]} lines @param {number} width @param {number} height @param {number} em */
function plot(lines, width, height, em) {
  const [steps, values] = [0, 1].map((axis) =>
    lines.flatMap(({ points }) => points.map((point) => point[axis])),
  );
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const grid = gridValues(low, Math.max(high, low + 1));
  const lastStep = Math.max(1, ...steps);
  const [left, right, top, bottom] = [
    MARGIN.left * em,
    width - MARGIN.right * em,
    MARGIN.top * em,
    height - MARGIN.bottom * em,
  ];
  /** @param {number} index */
  const x = (index) => left + ((right - left) * index) / lastStep;
  /** @param {number} value */
  const y = (value) => bottom - ((bottom - top) * (value - grid[0])) / (grid[grid.length - 1] - grid[0]);

  /** @param {number} value */
  const gridLine = (value) => [
    svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - em / 2, y: y(value) }, number(value)),
  ];

  /** @param {Line} line @param {number} seat */
  function series({ points }, seat) {
    const [step, value] = points[points.length - 1];
    return svg(
      "g",
      { "data-player": seat },
      svg("polyline", { points: points.map((point) => `${x(point[0])},${y(point[1])}`).join(" ") }),
      svg("circle", { cx: x(step), cy: y(value), r: em / 4 }),
    );
  }

  return [grid.map(gridLine), lines.map(series)];
}

/**
 * Lines differ by dash as well as by colour, so the key shows a piece of each.
 * @param {Line} line @param {number} seat
 */
const keyEntry = ({ name }, seat) =>
  h(
    "li",
    { "data-player": seat },
    svg("svg", { viewBox: "0 0 28 8", "aria-hidden": true }, svg("polyline", { points: "2,4 26,4" })),
    name,
  );

/** @param {string} title */
export function lineChart(title) {
  const area = h("div", { class: "chart-area" });
  const key = h("ul", { class: "plain-list row chart-key" });
  /** @type {Line[]} */
  let lines = [];
  let description = "";

  function draw() {
    const { clientWidth: width, clientHeight: height } = area;
    if (!width || !lines[0]?.points.length) return;
    const parts = plot(lines, width, height, parseFloat(getComputedStyle(area).fontSize));
    fill(area, svg("svg", { width, height, role: "img", "aria-label": description }, parts));
  }

  /** @param {Line[]} next @param {string} spoken */
  function update(next, spoken) {
    [lines, description] = [next, spoken];
    fill(key, lines.map(keyEntry));
    draw();
  }

  const observer = new ResizeObserver(draw);
  observer.observe(area);
  const heading = h("div", { class: "spread" }, h("h2", null, title), key);
  const element = h("section", { class: "card stack chart" }, heading, area);
  return { element, update, destroy: () => observer.disconnect() };
}

export function scoreChart() {
  const chart = lineChart(t("page_review.how_it_went"));

  /** @param {Game} game */
  function update({ players, turns }) {
    const lines = players.map(({ name, score }, seat) => {
      const own = turns.flatMap((turn, index) => (turn.player === seat ? [[index + 1, turn.total]] : []));
      return { name, points: [[0, 0], ...own, [turns.length, score]] };
    });
    const totals = labels(players.map(({ name, score }) => nameAndScore(name, score)));
    chart.update(lines, t("page_review.chart", { totals }));
  }
  return { ...chart, update };
}
