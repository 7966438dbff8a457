// The latest state that the server sent, and the event stream that brings it. The page only draws it.
import { t } from "../text.js";
import { sure } from "../ui/dom.js";
import { addressOf, api, isShutOut, messageOf } from "./http.js";

/** @type {Set<StateListener>} */
const listeners = new Set();
/** @type {State | null} */
let state = null;
let newestSerial = -Infinity;

export const currentState = () => state;

export const currentGame = () => state?.game ?? null;

/** For a screen that is shown only while there is a game. */
export const gameOnTable = () => sure(currentGame());

/**
 * Returns a function that stops listening.
 * @param {StateListener} listener
 */
export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * A command's answer and the event stream race each other, so an older state is ignored.
 * @param {ServedState} next
 */
export function receive(next) {
  if (next.serial <= newestSerial) return;
  newestSerial = next.serial;
  const previous = state;
  state = { ...next, receivedAt: performance.now() };
  for (const listener of listeners) listener(state, previous);
}

/** A restarted server may count from the start again. */
function forgetSerial() {
  newestSerial = -Infinity;
}

const RETRY_MS = 2000;
const SILENCE_MS = 25_000; // the server pings every 10 s, so this is two missed pings

/**
 * `onTrouble` gets a sentence, or "" once all is well. `neededWhileHidden()` keeps a background tab
 * listening.
 * @param {{onTrouble: (sentence: string) => void, neededWhileHidden: () => boolean}} page
 */
export function connect({ onTrouble, neededWhileHidden }) {
  /** @type {EventSource | null} */
  let stream = null;
  let timer = 0;

  function close() {
    stream?.close();
    stream = null;
    clearTimeout(timer);
  }

  function lost() {
    const refused = isShutOut() || stream?.readyState === EventSource.CLOSED;
    close();
    timer = setTimeout(open, RETRY_MS);
    if (refused) explainRefusal();
    else
      onTrouble(
        t("host" in document.body.dataset ? "page_common.connection_lost" : "page_phone.unreachable"),
      );
  }

  // An EventSource hides the server's reason, and a plain request does not.
  async function explainRefusal() {
    try {
      receive(await api.get("/api/state"));
      onTrouble(t("page_common.updates_slow"));
    } catch (error) {
      onTrouble(messageOf(error));
    }
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function open() {
    close();
    stream = new EventSource(addressOf("/api/events"));
    stream.addEventListener("open", forgetSerial);
    stream.addEventListener("error", lost);
    stream.addEventListener("ping", expectMore);
    stream.addEventListener("message", (event) => {
      expectMore();
      onTrouble("");
      receive(JSON.parse(event.data));
    });
    expectMore();
  }

  // A browser allows six connections to a host over all its tabs, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) open();
    else if (!neededWhileHidden()) close();
  });
  addEventListener("online", open);
  addEventListener("shut-out", () => stream && lost());
  open();
}
