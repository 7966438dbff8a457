// Posts frames one at a time, so that a slow network sends fewer and never builds a queue.
import { Refusal, Unreachable, api, messageOf, pause, randomId, refusalOf } from "../common/server/http.js";
import { t } from "../common/text.js";

const FRAME_MS = 210; // the tracker looks at five frames a second
const RETRY_MS = 1000;
const TIMEOUT_MS = 10_000;
const FILM_UNHEARD_MS = 20_000; // longer than a restart of the computer's side takes
const SHUT_OUT = [401, 403];
const REPLACED = 409;

/** @param {string} label @param {string} message */
const trouble = (label, message) => ({ label, message, tone: "bad", advice: [] });
const RECONNECTING = trouble(t("page_phone.reconnecting"), t("page_phone.unreachable"));
const RESTING = trouble(t("page_phone.camera_off"), t("page_phone.resting"));

/**
 * Older iPhones have no AbortSignal.timeout.
 * @template T @param {(signal: AbortSignal) => Promise<T>} ask
 */
async function inTime(ask) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), TIMEOUT_MS);
  try {
    return await ask(late.signal);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Sends until `signal` aborts. Resolves to the reason if the computer ends it.
 * @param {ReturnType<typeof import("./lens.js").createLens>} lens @param {AbortSignal} signal
 * @param {(state: CameraStatus) => void} onState
 */
export async function sendFrames(lens, signal, onState) {
  const sender = randomId();
  /** @type {number | null} */
  let unheardSince = null;
  const isResting = () => unheardSince !== null && Date.now() - unheardSince > FILM_UNHEARD_MS;

  async function exchange() {
    if (isResting()) {
      lens.close();
      return inTime((signal) => api.get("/api/camera", {}, { signal }));
    }
    const frame = await lens.frame();
    return frame && inTime((signal) => api.post("/api/camera/frames", { sender }, { file: frame, signal }));
  }

  /** @param {unknown} error */
  function stateAfter(error) {
    if (error instanceof Refusal) return trouble(t("page_phone.not_sending"), messageOf(error));
    if (!(error instanceof Unreachable)) return trouble(t("page_phone.camera_stopped"), messageOf(error));
    unheardSince ??= Date.now();
    return isResting() ? RESTING : RECONNECTING;
  }

  while (!signal.aborted) {
    const nextFrame = pause(FRAME_MS);
    let state;
    try {
      state = await exchange();
      if (state) unheardSince = null;
    } catch (error) {
      if (SHUT_OUT.includes(refusalOf(error)?.status ?? 0)) return t("page_phone.sharing_ended");
      if (refusalOf(error)?.status === REPLACED) return messageOf(error);
      state = stateAfter(error);
    }
    if (state && !signal.aborted) onState(state);
    await (state?.tone === "bad" ? pause(RETRY_MS) : nextFrame);
  }
  return null;
}
