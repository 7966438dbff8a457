// Short messages: toasts for everyone, announcements for screen readers.
import { byId, h } from "./dom.js";

// Time to notice a toast, and then to read it slowly.
const TOAST_BASE_MS = 2500;
const TOAST_MS_PER_CHARACTER = 60;
const ANNOUNCEMENTS_KEPT = 5;
const IN_DIALOG = "dialog[open] .dialog-notice";

let toastTimer = 0;

/**
 * Shows a sentence. An open dialog covers the page, so there it goes inside the dialog.
 * @param {string} text
 */
export function toast(text) {
  const inDialog = document.querySelector(IN_DIALOG);
  if (inDialog) {
    inDialog.textContent = text;
    return;
  }
  const element = byId("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => element.replaceChildren(),
    TOAST_BASE_MS + TOAST_MS_PER_CHARACTER * text.length,
  );
}

export function clearToast() {
  byId("toast").replaceChildren();
  document.querySelector(IN_DIALOG)?.replaceChildren();
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(h("p", null, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}
