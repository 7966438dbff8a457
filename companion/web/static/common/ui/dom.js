// Builds and redraws elements. Strings only ever become text nodes, so names and words cannot become markup.

const SVG = "http://www.w3.org/2000/svg";

/**
 * For what the code around it guarantees.
 * @template T @param {T | null | undefined} value
 */
export function sure(value) {
  if (value == null) throw new TypeError("missing");
  return value;
}

/**
 * An element of the page's template.
 * @param {string} id
 */
export const byId = (id) => sure(document.getElementById(id));

/**
 * The element around an event's target.
 * @param {Event} event @param {string} selector
 */
export const closestTo = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child == null || child === false) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {HTMLElement | SVGElement} E @param {E} element @param {Props | null | undefined} props
 * @param {Child} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value == null) continue;
    if (name === "dataset") Object.assign(element.dataset, value);
    else if (name.startsWith("on"))
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag
 * @param {Props<HTMLElementTagNameMap[Tag]> | null} [props] @param {Child[]} children
 */
export const h = (tag, props, ...children) =>
  build(document.createElement(tag), /** @type {Props} */ (props), children);

/** @param {keyof SVGElementTagNameMap} tag @param {Props | null} [props] @param {Child[]} children */
export const svg = (tag, props, ...children) => build(document.createElementNS(SVG, tag), props, children);

/**
 * A class attribute from names, leaving out the false ones.
 * @param {(string | Nothing)[]} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Replaces an element's children. Keyboard focus stays on its child, or moves to one with the same `data-
 * key`.
 * @template {HTMLElement} E @param {E} element
 * @param {() => Child} draw may take over some of the old children
 */
export function redraw(element, draw) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && element.contains(focused);
  element.replaceChildren(...nodesOf(draw()));
  if (hadFocus) {
    const key = focused.dataset.key;
    const heir = focused.isConnected
      ? focused
      : key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
  return element;
}

/** @template {HTMLElement} E @param {E} element @param {Child[]} children */
export const fill = (element, ...children) => redraw(element, () => children);

/** @param {Child} label @param {() => unknown} onclick @param {Props<HTMLButtonElement>} [props] */
export function button(label, onclick, className = "", props = {}) {
  const key = nodesOf(label).find((part) => typeof part === "string");
  return h(
    "button",
    { type: "button", class: classes("button", className), "data-key": key, onclick, ...props },
    label,
  );
}

/**
 * A part of the page that is redrawn only when its own data changes, so that a tap, a selection or a scroll
 * position is not lost to news about something else. With no data it is hidden. `update` says whether it
 * redrew.
 * @template Data @param {HTMLElement} element @param {(data: Data) => Child} draw
 */
export function region(element, draw) {
  let drawn = "";
  /** @param {Data | null | undefined} data */
  function update(data) {
    const key = JSON.stringify(data ?? null);
    if (key === drawn) return false;
    drawn = key;
    element.hidden = data == null;
    redraw(element, () => data != null && draw(data));
    return true;
  }
  return { element, update };
}
