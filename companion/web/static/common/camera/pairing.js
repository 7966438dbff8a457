// The QR codes that let other devices in: one as the camera, any number to follow the score.
import { addressOf, api, attempt } from "../server/http.js";
import { t } from "../text.js";
import { button, fill, h, region } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { roomLink } from "../watching/room-link.js";
import { deviceList } from "./devices.js";
import { changeCamera, watchCamera } from "./state.js";

// With two codes on the screen, a phone may scan the wrong one.
const ONE_AT_A_TIME = { name: "camera-codes" };

/** @param {"camera" | "photo" | "table"} purpose @param {string} link @param {string} alt */
function qrCode(purpose, link, alt) {
  // The link's end makes the address new when the code is, so that the browser fetches it again.
  const version = encodeURIComponent(new URL(link).host + link.slice(-4));
  const picture = h("img", {
    src: `${addressOf("/api/sharing/{purpose}.svg", { purpose })}?v=${version}`,
    alt,
  });
  return h("a", { class: "camera-qr", href: link, target: "_blank" }, picture);
}

/** @param {Child} code @param {Child[]} text */
const beside = (code, ...text) =>
  h("div", { class: "camera-code" }, code, h("div", { class: "stack" }, text));

/**
 * A region that follows a part of the camera's state, so that open sections stay open and codes hold still.
 * @template Data @param {HTMLElement} element @param {(state: CameraState) => Data | null} inputOf
 * @param {(data: Data) => Child} draw
 */
function redrawn(element, inputOf, draw) {
  const { update } = region(element, draw);
  return { element, show: (/** @type {CameraState} */ state) => update(inputOf(state)) };
}

/** @param {string} current */
function networkChoice(current) {
  const element = h("div", { hidden: true });
  /** @param {string} address */
  const move = (address) => attempt(() => changeCamera(api.post("/api/sharing", { address })));
  attempt(async () => {
    const { addresses } = await api.get("/api/sharing");
    const choices = addresses.map((address) => ({ value: address, label: address }));
    fill(element, field(t("page_camera.other_network"), select(choices, current, move)));
    element.hidden = addresses.length < 2;
  });
  return element;
}

export function createPhonePairing() {
  /** @param {CameraState} cameraState */
  const inputOf = ({ camera, state, sharing, host }) =>
    camera?.kind === "phone" && state !== "live" && sharing ? { ...sharing, host } : null;
  return redrawn(
    h("div", { class: "stack camera-pairing", hidden: true }),
    inputOf,
    ({ links, address, host }) => [
      beside(
        qrCode("camera", links.camera, t("page_camera.camera_code")),
        h(
          "ol",
          { class: "camera-steps" },
          h("li", null, t("page_camera.pair_scan")),
          h("li", null, t("page_camera.pair_warning")),
          h("li", null, t("page_camera.pair_start")),
        ),
      ),
      !host && h("a", { class: "button", href: links.camera }, t("page_camera.use_this_device")),
      h(
        "details",
        ONE_AT_A_TIME,
        h("summary", null, t("page_camera.will_not_open")),
        h(
          "div",
          { class: "stack" },
          beside(
            qrCode("photo", links.photo, t("page_camera.photo_code")),
            h("p", null, t("page_camera.pair_photos")),
            h("p", { class: "muted" }, t("page_camera.pair_firewall")),
          ),
          host && networkChoice(address),
        ),
      ),
    ],
  );
}

/** @param {NonNullable<CameraState["sharing"]>} sharing */
const tableCode = ({ links, short_address: address }) =>
  beside(
    qrCode("table", links.table, t("page_camera.table_code")),
    h("p", null, t("page_camera.who_can_join")),
    h("p", null, t("page_devices.type_address"), h("strong", { class: "short-address" }, address)),
  );

/**
 * Whether the table is shared, with the way to stop always in sight. `wrap` places the table's code.
 * @param {(code: Child) => Child} wrap
 */
function sharingControls(wrap) {
  /** @param {() => Promise<unknown>} change @param {string} label @param {string} style */
  const switchTo = (change, label, style) =>
    button(label, () => attempt(() => changeCamera(change())), style, {
      "data-key": "sharing",
    });
  /** @param {string} text */
  const sentence = (text) => h("p", { class: "muted" }, text);

  /** @param {Pick<CameraState, "sharing" | "host">} state */
  function draw({ sharing, host }) {
    if (!sharing)
      return h(
        "div",
        { class: "spread" },
        sentence(t("page_camera.not_shared")),
        switchTo(() => api.post("/api/sharing"), t("page_camera.share"), ""),
      );
    return [
      wrap(tableCode(sharing)),
      host &&
        h(
          "div",
          { class: "spread" },
          sentence(t("page_camera.is_shared")),
          switchTo(() => api.delete("/api/sharing"), t("page_camera.stop_sharing"), "danger"),
        ),
    ];
  }

  const controls = redrawn(h("div", { class: "stack" }), ({ sharing, host }) => ({ sharing, host }), draw);
  const devices = deviceList("devices");
  return {
    element: h("div", { class: "stack" }, controls.element, devices.element),
    show: (/** @type {CameraState} */ state) => [controls, devices].forEach((part) => part.show(state)),
  };
}

export const createTableSharing = () =>
  sharingControls((code) => h("details", ONE_AT_A_TIME, h("summary", null, t("page_camera.follow")), code));

/** @param {HTMLElement} element */
export function mountSharingPanel(element) {
  const controls = sharingControls((code) => code);
  fill(element, h("div", { class: "camera-panel" }, controls.element, roomLink()));
  return watchCamera(controls.show);
}
