// What the camera sees and says. One poll serves the whole page, since a second event stream would use up
// one of the six connections that a browser allows to a host.
import { addressOf, api, pause } from "../server/http.js";
import { t } from "../text.js";
import { classes, fill, h, region } from "../ui/dom.js";

const POLL_MS = 1000;
/** @type {Partial<CameraState>} */
const NOT_CONNECTED = {
  state: "off",
  label: t("page_camera.not_connected"),
  tone: "off",
  message: "",
  advice: [],
  unseen: [],
  devices: [],
  well_placed: false,
};

/** @type {Set<(state: CameraState) => unknown>} */
const listeners = new Set();
/** @type {CameraState | null} */
let current = null;
/** @type {number | null} */
let timer = null;
let changes = 0;

/** @param {CameraState} state */
function publish(state) {
  if (JSON.stringify(state) === JSON.stringify(current)) return;
  current = state;
  for (const listener of listeners) listener(state);
}

async function refresh() {
  const before = changes;
  // The page has its own notice for a lost connection; here it only means that nothing is known.
  const state = await api.get("/api/camera").catch(() => current && { ...current, ...NOT_CONNECTED });
  if (state && before === changes) publish(state);
}

async function poll() {
  if (!document.hidden) await refresh();
  timer = listeners.size ? setTimeout(poll, POLL_MS) : null;
}

/**
 * Calls the listener with the state now and after each change. Returns a function that stops that.
 * @param {(state: CameraState) => unknown} listener
 */
export function watchCamera(listener) {
  listeners.add(listener);
  if (current) listener(current);
  timer ??= setTimeout(poll);
  return () => listeners.delete(listener);
}

/**
 * Shows the result of a request at once.
 * @param {Promise<unknown>} change
 */
export async function changeCamera(change) {
  await change;
  changes += 1;
  await refresh();
}

/** @param {string} camera */
export const chooseCamera = (camera) => changeCamera(api.post("/api/camera", { camera }));

/** @type {Record<string, string>} */
const PILL_CLASSES = { good: "ok", busy: "warn", bad: "danger" };

/** @param {CameraStatus} status */
export const statusPill = ({ label, tone }) =>
  h("span", { class: classes("pill", tone && PILL_CLASSES[tone]) }, label);

/** A live region for what is wrong. It is rewritten only when that changes, so it is read out once. */
export function createAdvice() {
  const notices = region(
    h("div", { class: "camera-advice stack", role: "status" }),
    (/** @type {{sentences: (string | undefined)[], style: string}} */ { sentences, style }) =>
      sentences.map((text) => h("p", { class: `notice ${style}` }, text)),
  );
  /** @param {CameraStatus} status */
  const show = ({ tone, message, advice = [], sleep_warning: maySleep }) =>
    notices.update(
      tone === "bad"
        ? { sentences: [message], style: "danger" }
        : { sentences: maySleep ? [...advice, maySleep] : advice, style: "warn" },
    );
  return { element: notices.element, show };
}

const REFRESH_MS = 400;

/** @param {HTMLElement} element */
export function mountCameraPreview(element) {
  const picture = h("img", { alt: t("page_camera.preview") });
  let seeing = false;
  let mounted = true;

  async function keepFresh() {
    while (mounted) {
      if (seeing && !document.hidden && element.getClientRects().length) await fetchPicture();
      await pause(REFRESH_MS);
    }
  }

  async function fetchPicture() {
    const jpeg = await fetch(addressOf("/api/camera/preview.jpg"))
      .then((response) => (response.ok ? response.blob() : null))
      .catch(() => null);
    if (!jpeg) return;
    const old = picture.src;
    picture.src = URL.createObjectURL(jpeg);
    await picture.decode().catch(() => {});
    URL.revokeObjectURL(old);
  }

  fill(element, h("div", { class: "camera-preview" }, picture));
  element.hidden = true;
  const unwatch = watchCamera((state) => {
    seeing = state.board !== null && (state.host || state.board !== "no-board");
    element.hidden = !seeing;
  });
  keepFresh();
  return () => {
    mounted = false;
    unwatch();
  };
}
