// The way to the room view, which only the computer itself may open.
import { t } from "../text.js";
import { h } from "../ui/dom.js";

export const roomLink = () =>
  "host" in document.body.dataset &&
  h("p", { class: "small" }, h("a", { href: "/room" }, t("page_room.entry")));
