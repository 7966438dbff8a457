// Sentences, numbers, lists and dates in the page's language.
// The server writes companion/messages/en/page_*.toml into each page.
import { byId } from "./ui/dom.js";

const MINUS = "−";
const pageTag = document.documentElement.lang;

/** Such as "pt", where the page is in "pt-PT". */
export const [language] = pageTag.split("-");

/** The device's own variety of the page's language, since en-GB and en-US write a date differently. */
export const locale =
  navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? pageTag;

const numbers = new Intl.NumberFormat(locale);

/** @param {number} value */
export const number = (value) => numbers.format(value).replace("-", MINUS);

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${number(value)}` : number(value));

/**
 * "A, B and C"
 * @param {string[]} items
 */
export const listed = (items) => new Intl.ListFormat(locale).format(items);

/**
 * "A, B, C", for labels that make no sentence.
 * @param {string[]} items
 */
export const labels = (items) => new Intl.ListFormat(locale, { type: "unit", style: "short" }).format(items);

/**
 * The face counts whole seconds used, as the overtime penalty does, so it rounds up on both sides of zero.
 * @param {number} secondsLeft
 */
export const secondsOnFace = (secondsLeft) => Math.ceil(secondsLeft);

/** @param {number} secondsLeft */
export function clockTime(secondsLeft) {
  const shown = secondsOnFace(secondsLeft);
  const whole = Math.abs(shown);
  return `${shown < 0 ? MINUS : ""}${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} unixSeconds */
export const dateAndTime = (unixSeconds) =>
  new Date(unixSeconds * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} unixSeconds */
export const timeOfDay = (unixSeconds) =>
  new Date(unixSeconds * 1000).toLocaleTimeString(locale, { timeStyle: "short" });

/** @type {Record<string, string | Record<string, string>>} */
const catalogue = JSON.parse(byId("catalogue").textContent);
const plurals = new Intl.PluralRules(locale);

/** @param {unknown} param @returns {string} */
function worded(param) {
  if (Array.isArray(param)) return listed(param.map(worded));
  return typeof param === "number" ? number(param) : String(param);
}

/**
 * `count` chooses the plural form. Text is shown as it is, and an array as "a, b and c".
 * @param {string} key @param {Record<string, unknown>} [params]
 */
export function t(key, params = {}) {
  const entry = catalogue[key];
  const template =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(params.count))] ?? entry.other);
  return template.replace(/\{(\w+)\}/g, (_, name) => worded(params[name]));
}
