// Keeps the screen on. Nobody touches it for a whole game, and a device that dozes off takes its camera with it.
import { t } from "../text.js";
import { h } from "../ui/dom.js";

/**
 * Holds the screen awake until `signal` aborts, and tells `onResult` whether it is held. iOS agrees only
 * within five seconds of a tap, so call this before anything that waits.
 * @param {AbortSignal} signal @param {(held: boolean) => unknown} [onResult]
 */
export function keepAwake(signal, onResult = () => {}) {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let asking = false;

  async function ask() {
    if (document.hidden || asking || lock?.released === false) return;
    asking = true;
    try {
      lock = await navigator.wakeLock.request("screen");
      lock.addEventListener("release", () => onResult(false), { signal });
      if (signal.aborted) await lock.release();
      else onResult(true);
    } catch {
      onResult(false); // no recent tap, plain HTTP, an old browser, or a battery saver
    }
    asking = false;
  }

  // The browser drops the lock whenever the page is hidden, and may want another tap before it gives it back.
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, ask, { signal });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}

/** For a screen that shows a game. Its element says so whenever the device cannot be kept awake. */
export function stayAwake() {
  const stop = new AbortController();
  const element = h("p", { class: "muted small may-sleep", hidden: true }, t("page_common.may_sleep"));
  keepAwake(stop.signal, (held) => (element.hidden = held));
  return { element, destroy: () => stop.abort() };
}
