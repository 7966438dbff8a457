// Follows a board as a viewer does, and draws what the viewers' page and the overlay both show.
import { createBoard, withLastMarked } from "../board/board.js";
import { Refusal, api, poll } from "../server/http.js";
import { clockTime, secondsOnFace, t } from "../text.js";
import { h } from "../ui/dom.js";

const TICK_MS = 250;
const TRUSTED_SECONDS = 10; // after this long with no answer, a clock stands rather than guess

/**
 * Each `[data-clock="SEAT"]` in `element` is kept running.
 * @param {{element: HTMLElement, everyMs: number, opening?: Watched, show: (view: WatchedView) => unknown}} page
 */
export function followBoard({ element, everyMs, opening, show }) {
  const link = Object.fromEntries(new URLSearchParams(location.search)); // its token, delay and language
  /** @type {number | undefined} */
  let seen;
  /** @type {WatchedView} */
  let view = { game: null, clock: null, delay: 0 };
  let answeredAt = 0;

  function tick() {
    if (!view.clock) return;
    const elapsed = Math.min(TRUSTED_SECONDS, (performance.now() - answeredAt) / 1000);
    for (const face of element.querySelectorAll("[data-clock]")) {
      const seat = Number(face.getAttribute("data-clock"));
      const left = view.clock.left[seat] - (view.clock.running === seat ? elapsed : 0);
      face.textContent = clockTime(left);
      face.classList.toggle("overtime", secondsOnFace(left) < 0);
    }
  }

  /** @param {Partial<WatchedView>} changes */
  function change(changes) {
    view = { ...view, ...changes };
    show(view);
    tick();
  }

  // A delayed board has nothing to show just after a restart, and the last picture stays meanwhile.
  /** @param {Watched} watched */
  function receive({ serial, delay, ...known }) {
    const waiting = serial == null;
    if (!waiting) {
      seen = serial;
      answeredAt = performance.now();
    }
    change({ ...known, delay, waiting, trouble: null });
  }

  /** @param {Error} error */
  function fail(error) {
    const ended = error instanceof Refusal && error.status < 500;
    if (ended) seen = undefined;
    change({ trouble: error, ...(ended && { game: null, clock: null }) });
  }

  if (opening) receive(opening);
  poll((signal) => api.get("/api/watch", { ...link, seen }, { signal }), everyMs, receive, fail);
  setInterval(tick, TICK_MS);
}

/** @param {PublicGame} game */
export function publicBoard({ premiums, board }) {
  const { element, show } = createBoard({ premiums });
  show({ tiles: withLastMarked(board) });
  return element;
}

/** @param {PublicGame} game */
export const latestNews = ({ challenged, latest }) => (challenged ? t("page_watch.challenged") : latest);

/** @param {PublicGame} game */
export function unseenTiles({ unseen, bag }) {
  const runs = [...new Set(unseen)].map((tile) => unseen.filter((other) => other === tile));
  /** @param {string[]} tiles */
  const run = (tiles) => h("li", null, tiles.join(tiles[0].length > 1 ? " " : ""));
  return [
    h(
      "div",
      { class: "spread" },
      h("h2", { class: "eyebrow" }, t("page_watch.unseen", { count: unseen.length })),
      h("p", { class: "eyebrow" }, bag ? t("page_table.bag", { count: bag }) : t("page_table.bag_empty")),
    ),
    h("ul", { class: "plain-list unseen-tiles" }, runs.map(run)),
  ];
}
