// Labelled form controls.
import { attempt } from "../server/http.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

/**
 * A box for letters or a square's name, which a phone must not autocorrect.
 * @param {Props<HTMLInputElement>} props
 */
export const lettersInput = (props) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    ...props,
  });

/** @param {number} value @param {Props<HTMLInputElement>} [props] */
export const numberInput = (value, props) =>
  h("input", { type: "number", step: 1, required: true, value, ...props });

/**
 * `onchange` gets the chosen value with its type intact.
 * @template T @param {Choice<T>[]} choices @param {NoInfer<T> | null} chosen
 * @param {(value: T) => unknown} onchange @param {Props<HTMLSelectElement>} [props]
 */
export function select(choices, chosen, onchange, props) {
  return h(
    "select",
    { onchange: (event) => onchange(choices[event.currentTarget.selectedIndex].value), ...props },
    choices.map(({ value, label }) => h("option", { selected: value === chosen }, label)),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onchange */
export function checkbox(label, checked, onchange) {
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: () => onchange(box.checked),
  });
  return h("label", { class: "check" }, box, label);
}

/** @param {string} label */
export const submitButton = (label, className = "") =>
  h("button", { class: `button primary ${className}` }, label);

/**
 * A form that shows a refusal, keeps what was typed, and ignores a second tap while it waits.
 * @param {() => unknown} onsubmit @param {Child[]} children
 */
export function form(onsubmit, ...children) {
  let waiting = false;
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (waiting) return;
    waiting = true;
    await attempt(onsubmit);
    waiting = false;
  }
  return h("form", { class: "stack", onsubmit: submit }, children);
}

/**
 * With `multiple`, `onfile` gets every chosen file as an argument.
 * @param {string} label @param {(...files: File[]) => unknown} onfile
 * @param {Props<HTMLInputElement>} [props]
 */
export function fileButton(label, onfile, className = "quiet compact", props = {}) {
  const picker = h("input", { type: "file", hidden: true, ...props });
  picker.addEventListener("change", async () => {
    const files = [...(picker.files ?? [])];
    if (files.length) await attempt(() => onfile(...files));
    picker.value = "";
  });
  return h(
    "span",
    null,
    button([icon("upload"), label], () => picker.click(), className),
    picker,
  );
}
