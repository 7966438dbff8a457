// The totals, whose turn it is, the bag, the clocks and the timer for each turn.
import { speak } from "../common/device/speech.js";
import { playerCards } from "../common/game/totals.js";
import { command } from "../common/server/commands.js";
import { clockTime, number, secondsOnFace, t } from "../common/text.js";
import { button, classes, h, region } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { announce } from "../common/ui/notices.js";

function turnTimer() {
  const element = h("p", {
    class: "turn-timer number",
    role: "timer",
    "aria-label": t("page_house.turn_timer"),
  });
  let hadTime = false; // so that a page opened after the time ran out stays quiet

  /**
   * `elapsed` is the seconds since this game was received.
   * @param {Game} game @param {number} elapsed
   */
  function tick({ turn_timer: timer, players, to_move: toMove }, elapsed) {
    if (!timer) return;
    const left = timer.left - (timer.running ? elapsed : 0);
    element.textContent = left > 0 ? clockTime(left) : t("page_house.time_up");
    element.classList.toggle("is-up", left <= 0);
    if (hadTime && left <= 0 && timer.running) {
      const sentence = t("page_house.time_up_for", { name: players[toMove].name });
      announce(sentence);
      speak(sentence);
    }
    hadTime = left > 0;
  }

  return { element, tick };
}

const TICK_MS = 250; // often enough that no second is skipped

/** @param {Game} game */
const factsOf = ({ players, to_move: toMove, bag, pending, clock, turn_timer: timed, rules }) => ({
  players,
  toMove,
  bag,
  pending: pending && { player: pending.player, score: pending.score },
  clock: Boolean(clock),
  timed: Boolean(timed),
  paused: Boolean((clock ?? timed)?.paused),
  target: rules.target_score,
});

/** @typedef {ReturnType<typeof factsOf>} Facts */

/** @param {Facts} facts @param {HTMLElement} timer */
function draw({ players, toMove, bag, pending, clock, timed, paused, target }, timer) {
  /** @param {number} seat */
  const lookOf = (seat) => ({
    highlighted: seat === toMove,
    pendingScore: pending?.player === seat ? pending.score : null,
    clock,
  });
  const inBag = bag ? t("page_table.bag", { count: bag }) : t("page_table.bag_empty");
  const playingTo = t("page_house.target", { target });
  return [
    playerCards(players, lookOf),
    h(
      "div",
      { class: "turn-line" },
      h("h1", null, t("page_table.turn_of", { name: players[toMove].name })),
      timed && timer,
      target > 0 &&
        h(
          "p",
          { class: "target", title: playingTo },
          icon("flag"),
          h("span", { "aria-hidden": true }, number(target)),
          h("span", { class: "visually-hidden" }, playingTo),
        ),
      h("p", { class: "bag", "data-tiles": number(bag) }, icon("bag"), h("span", null, inBag)),
      (clock || timed) &&
        button(
          icon(paused ? "play" : "pause"),
          () => command("clock", { running: paused }),
          classes("compact", paused ? "primary" : "quiet"),
          {
            "aria-label": paused ? t("page_table.resume") : t("page_table.pause"),
            "data-key": "clock",
          },
        ),
    ),
    paused && h("p", { class: "notice warn small", role: "status" }, t("page_ending.clock_stopped")),
  ];
}

export function createScoreboard() {
  const timer = turnTimer();
  const scores = region(
    h("section", { class: "scoreboard", "aria-label": t("page_table.scores") }),
    (/** @type {Facts} */ facts) => draw(facts, timer.element),
  );
  /** @type {State | null} */
  let latest = null;

  function tick() {
    if (!latest?.game) return;
    const { clock } = latest.game;
    const elapsed = (performance.now() - latest.receivedAt) / 1000;
    timer.tick(latest.game, elapsed);
    if (!clock) return;
    scores.element.querySelectorAll(".player-clock").forEach((face, seat) => {
      const left = clock.left[seat] - (clock.running === seat && !clock.paused ? elapsed : 0);
      face.textContent = clockTime(left);
      face.classList.toggle("overtime", secondsOnFace(left) < 0);
    });
  }

  /** @param {State} state */
  function update(state) {
    latest = state;
    scores.update(state.game && factsOf(state.game));
    tick();
  }

  const ticking = setInterval(tick, TICK_MS);
  return { element: scores.element, update, destroy: () => clearInterval(ticking) };
}
