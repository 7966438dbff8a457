// The drill's clock. It reads the time of day, so a sleeping tab does not gain time.
import { clockTime, t } from "../common/text.js";
import { h } from "../common/ui/dom.js";
import { announce } from "../common/ui/notices.js";

const TICK_MS = 250;
const WARNING_SECONDS = 10;

/** @param {number} minutes @param {() => unknown} onTimeUp */
export function createCountdown(minutes, onTimeUp) {
  const element = h("span", { role: "timer" }, clockTime(minutes * 60));
  let deadline = 0;
  let ticker = 0;
  const stop = () => clearInterval(ticker);

  function tick() {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    element.textContent = clockTime(seconds);
    if (seconds === 0) {
      stop();
      onTimeUp();
    } else if (seconds <= WARNING_SECONDS && !element.classList.contains("running-out")) {
      element.classList.add("running-out");
      announce(t("page_study.seconds_left", { count: seconds }));
    }
  }

  function start() {
    deadline = Date.now() + minutes * 60_000;
    ticker = setInterval(tick, TICK_MS);
  }

  return { element, start, stop };
}
