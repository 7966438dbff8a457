// The computer's answer to devices that typed the short address: let one in, refuse it, or shut it out again.
import { api, attempt } from "../server/http.js";
import { t } from "../text.js";
import { button, h, region } from "../ui/dom.js";
import { settle } from "../ui/taps.js";
import { changeCamera } from "./state.js";

/** @param {CameraState["devices"][number]} device */
function deviceRow({ digits, may, board }) {
  /** @param {string} label @param {() => Promise<unknown>} change */
  const answer = (label, change, style = "") =>
    button(label, () => attempt(() => changeCamera(change())), `compact ${style}`, {
      "data-key": digits + label,
    });
  /** @param {"watch" | "play"} role */
  const letIn = (role) => () => api.post("/api/devices/{digits}", { digits, may: role });
  const shutOut = () => api.delete("/api/devices/{digits}", { digits });
  const states = { watch: t("page_devices.may_watch"), play: t("page_devices.may_play") };
  return h(
    "div",
    { class: "spread device", role: "group", "aria-label": digits },
    h("strong", { class: "number" }, digits),
    h("p", null, board && h("b", null, board), may ? states[may] : t("page_devices.asks")),
    h(
      "div",
      { class: "row" },
      !may && answer(t("page_devices.let_watch"), letIn("watch"), "primary"),
      !may && answer(t("page_devices.let_play"), letIn("play")),
      answer(may ? t("page_devices.shut_out") : t("page_devices.refuse"), shutOut, "danger"),
    ),
  );
}

/** @param {string} style @param {(device: CameraState["devices"][number]) => boolean} [which] */
export function deviceList(style, which = () => true) {
  const { element, update } = region(
    h("div", { class: `stack ${style}`, role: "status", hidden: true }),
    (/** @type {CameraState["devices"]} */ devices) => devices.map(deviceRow),
  );
  /** @param {CameraState} state */
  function show({ devices }) {
    const shown = devices.filter(which);
    // A tap that was meant for one device must not let in the one that took its place.
    if (update(shown.length ? shown : null)) settle(element);
  }
  return { element, show };
}
