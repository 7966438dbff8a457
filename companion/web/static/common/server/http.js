// Talks to the server: one request, the newest of several, or the same one again and again.
// A route is written as in the OpenAPI document, which the type check holds each call to.
import { t } from "../text.js";
import { toast } from "../ui/notices.js";

const PATIENCE_MS = 8000; // a request that the Wi-Fi swallowed would otherwise never end
const SHUT_OUT = 401;

// A page under /boards/ID is about that board, and so is every address that it asks for.
const prefix = location.pathname.match(/^\/boards\/[^/]+/)?.[0] ?? "";

export class Unreachable extends Error {}

/** Holds the server's own sentence. */
export class Refusal extends Error {
  /** @param {number} status @param {{error?: string, code?: string} | null} answer */
  constructor(status, answer) {
    super(answer?.error ?? t("page_common.failed", { status }));
    this.status = status;
    this.code = answer?.code;
  }
}

/**
 * The ports close soon after sharing stops, and this is then the reason for the silence.
 * @type {Refusal | null}
 */
let shutOut = null;

export const isShutOut = () => shutOut !== null;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const refusalOf = (error) => (error instanceof Refusal ? error : null);

// crypto.randomUUID is missing from older phones, and from pages served over plain HTTP on a home network.
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Fields that the route names go into its address, and the others into the query or the body.
 * @param {string} route @param {object} fields @param {boolean} asQuery @param {string} [board]
 */
function locate(route, fields, asQuery, board) {
  const rest = new Map(Object.entries(fields));
  const path = route.replace(/\{(\w+)\}/g, (_, name) => {
    const part = encodeURIComponent(rest.get(name));
    rest.delete(name);
    return part;
  });
  const query = asQuery ? String(new URLSearchParams([...rest].filter(([, value]) => value != null))) : "";
  const start = path.startsWith("/boards/") ? "" : board ? `/boards/${board}` : prefix;
  return { url: start + path + (query && `?${query}`), rest: Object.fromEntries(rest) };
}

/**
 * For a link or a picture.
 * @template {Route<"get">} R @param {R} route @param {Given<Fields<"get", R>, RequestOptions>} given
 */
export const addressOf = (route, ...[fields, options]) =>
  locate(route, fields ?? {}, true, options?.board).url;

/**
 * Unchecked, so only for an address that the server gave.
 * @param {Method} method @param {string} route @param {object} [fields] @param {RequestOptions} [options]
 * @returns {Promise<unknown>}
 */
export async function requestAddress(method, route, fields = {}, { board, file, signal } = {}) {
  const isJson = !file && (method === "post" || method === "put");
  const { url, rest } = locate(route, fields, !isJson, board);
  const headers = isJson ? { "Content-Type": "application/json" } : undefined;
  const body = isJson ? JSON.stringify(rest) : file;
  const response = await fetch(url, { method: method.toUpperCase(), headers, body, signal }).catch(() => {
    throw shutOut ?? new Unreachable(t("page_common.unreachable"));
  });
  const answer = await response.json().catch(() => null);
  shutOut = response.status === SHUT_OUT ? new Refusal(SHUT_OUT, answer) : null;
  if (shutOut) dispatchEvent(new Event("shut-out"));
  if (!response.ok) throw new Refusal(response.status, answer);
  if (answer === null) throw new Unreachable(t("page_common.unreachable")); // it broke off part way
  return answer;
}

/** @template {Method} M @param {M} method */
const requester = (method) =>
  /** @type {Requester<M>} */ (
    (/** @type {string} */ route, /** @type {[object?, RequestOptions?]} */ ...given) =>
      requestAddress(method, route, ...given)
  );

export const api = {
  get: requester("get"),
  post: requester("post"),
  put: requester("put"),
  delete: requester("delete"),
};

/**
 * Runs an action and shows its error, if any. Resolves to the action's result, or to undefined.
 * @template T @param {() => T} action
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    toast(messageOf(error));
    if (error instanceof TypeError) reportError(error); // a fault of ours, not a refusal
    return undefined;
  }
}

/**
 * Answers can overtake each other, so `show` gets only the answer to the latest call.
 * @template {unknown[]} Args @template T @param {(...args: Args) => Promise<T>} ask
 * @param {(answer: T) => unknown} show @returns {(...args: Args) => Promise<void>}
 */
export function newestOnly(ask, show) {
  let newest = 0;
  return async (...args) => {
    const mine = ++newest;
    const answer = await ask(...args);
    if (mine === newest) show(answer);
  };
}

/**
 * For pages that must not hold a connection open. It outlasts any error, and ends only when `until` aborts.
 * Returns a function that asks once more, at once.
 * @template T @param {(signal: AbortSignal) => Promise<T>} ask @param {number} everyMs
 * @param {(answer: T) => unknown} onAnswer @param {(error: Error) => unknown} onError
 * @param {AbortSignal} [until]
 */
export function poll(ask, everyMs, onAnswer, onError, until) {
  async function askInTime() {
    const late = new AbortController(); // older iPhones have no AbortSignal.timeout
    const timer = setTimeout(() => late.abort(), PATIENCE_MS);
    const show = await ask(late.signal).then(
      (answer) => () => onAnswer(answer),
      (error) => () => onError(error),
    );
    clearTimeout(timer);
    return show;
  }
  const askNow = newestOnly(askInTime, (show) => until?.aborted || show());

  (async () => {
    while (!until?.aborted) {
      await askNow().catch(reportError);
      await pause(everyMs);
    }
  })();
  return askNow;
}
