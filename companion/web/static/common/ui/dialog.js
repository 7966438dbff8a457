// One modal dialog at a time. The browser traps focus, closes on Escape and returns focus.
import { attempt } from "../server/http.js";
import { t } from "../text.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { clearToast } from "./notices.js";

const shownDialog = () => document.querySelector("dialog");

/** @param {HTMLDialogElement | null} dialog */
function discard(dialog) {
  dialog?.close();
  dialog?.remove();
}

export const closeDialog = () => discard(shownDialog());

/**
 * Closes the open dialog once `action` succeeds. One that the player has opened since is left alone.
 * @template T @param {() => T} action
 */
export async function closingDialog(action) {
  const dialog = shownDialog();
  const result = await action();
  discard(dialog);
  return result;
}

/**
 * A dialog that can grow is `steady`: it hangs from the top, so that its controls stay where they are.
 * @param {string} title @param {Child[]} children
 */
export function openDialog(title, ...children) {
  closeDialog();
  clearToast();
  let pressedOutside = false;
  const close = () => element.close();
  const heading = h("h2", { id: "dialog-title", tabindex: -1 }, title);
  const body = h("div", { class: "dialog-body stack" }, children);
  /** @type {HTMLDialogElement} */
  const element = h(
    "dialog",
    {
      class: "dialog",
      "aria-labelledby": heading.id,
      onclose: () => element.remove(),
      onpointerdown: (event) => (pressedOutside = event.target === element && isOutside(element, event)),
      onclick: (event) => pressedOutside && event.target === element && close(),
    },
    h(
      "div",
      { class: "dialog-header" },
      heading,
      button(icon("close"), close, "quiet icon-only", { "aria-label": t("page_common.close") }),
    ),
    body,
    h("p", { class: "notice warn dialog-notice", role: "alert" }),
  );
  element.classList.toggle("steady", Boolean(element.querySelector("form")));
  document.body.append(element);
  element.showModal();
  if (!body.querySelector("[autofocus]")) heading.focus();
  return { element, heading, body };
}

/**
 * Asks before something that is hard to take back.
 * @param {{title: string, text: string, yes: string, no?: string}} question @param {() => unknown} action
 */
export function confirmFirst({ title, text, yes, no = t("page_common.keep_it") }, action) {
  const choices = h(
    "div",
    { class: "choices" },
    button(no, closeDialog),
    button(yes, () => attempt(() => closingDialog(action)), "danger"),
  );
  openDialog(title, h("p", null, text), choices);
}

// The backdrop and the dialog's own scroll bar both report the dialog as their target.
/** @param {HTMLElement} element @param {PointerEvent} event */
function isOutside(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}
