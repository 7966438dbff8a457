// A tap does what its player saw under the finger, and does it once.
import { closestTo } from "./dom.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 30; // about half a fingertip
const NOTICE_MS = 400; // a finger already on its way lands within this
const REPEATING = "[data-repeats], input[type=text], input[type=number]";

/** @type {WeakMap<HTMLElement, number>} */
const settling = new WeakMap();

/** Ignores the second half of a double tap, whatever it lands on, unless that is marked `data-repeats`. */
export function ignoreDoubleTaps() {
  /** @type {PointerEvent | undefined} */
  let last;
  /** @type {{event: PointerEvent, isSecond: boolean} | undefined} */
  let press;

  /** @param {PointerEvent} event */
  function onPress(event) {
    const { timeStamp, clientX, clientY } = event;
    const repeats = last && closestTo(event, REPEATING) && closestTo(last, REPEATING);
    const soon = last && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    const samePlace = last && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
    press = { event, isSecond: Boolean(last && soon && samePlace && !repeats && !isNeighbour(event, last)) };
  }

  // A mouse counts its own double clicks, and a key press counts none.
  /** @param {MouseEvent} event */
  const isEcho = ({ detail }) => press?.isSecond && detail >= (press.event.pointerType === "mouse" ? 2 : 1);

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (isEcho(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail > 0) last = press?.event;
  }

  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", (event) => isEcho(event) && event.preventDefault(), true); // keeps the focus
  addEventListener("click", onClick, true);
}

/**
 * Two keys side by side can be hit quickly and close together, and both are meant.
 * @param {PointerEvent} press @param {PointerEvent} earlier
 */
function isNeighbour(press, earlier) {
  const [key, earlierKey] = [press, earlier].map((event) => closestTo(event, ".tile-key"));
  return key && earlierKey?.isConnected && key !== earlierKey && key.parentNode === earlierKey.parentNode;
}

/**
 * For controls that have just appeared or moved: they take no tap until there has been time to see them.
 * @param {HTMLElement} element
 */
export function settle(element, ms = NOTICE_MS) {
  clearTimeout(settling.get(element));
  element.classList.add("settling");
  settling.set(
    element,
    setTimeout(() => element.classList.remove("settling"), ms),
  );
}
