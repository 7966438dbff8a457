// Lets a device choose its language. The server remembers the `?lang=` of a page, and words everything after.
import { t } from "../text.js";
import { openDialog } from "../ui/dialog.js";
import { button, byId, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** @param {string} code */
function choose(code) {
  const address = new URL(location.href);
  address.searchParams.set("lang", code);
  location.replace(address);
}

export function openLanguageDialog() {
  const { offered = "", chosen } = byId("language").dataset;
  /** @param {string} code @param {string} label */
  const choice = (code, label) =>
    button(label, () => choose(code), code === chosen ? "primary" : "", {
      lang: code || null,
      "aria-pressed": String(code === chosen),
    });
  openDialog(
    t("page_language.title"),
    h("p", { class: "muted small" }, t("page_language.help")),
    choice("", t("page_language.automatic")),
    h(
      "div",
      { class: "choices short" },
      offered.split(" ").map((code) => choice(code, ownName(code))),
    ),
  );
}

export const languageButton = () =>
  button([icon("globe"), t("page_language.title")], openLanguageDialog, "quiet compact language-button");

export function offerLanguages() {
  byId("language").addEventListener("click", openLanguageDialog);
  // Left in the address, it would undo a later choice at each reload.
  const address = new URL(location.href);
  if (!address.searchParams.has("lang")) return;
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}
