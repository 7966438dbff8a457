// Chooses the camera: a webcam by name, the phone, an address, or none.
import { api, attempt } from "../server/http.js";
import { t } from "../text.js";
import { button, fill, h, sure } from "../ui/dom.js";
import { chooseCamera } from "./state.js";

const BY_ADDRESS = "by-address";

export function createPicker() {
  /** @type {CameraState | null} */
  let state = null;
  /** @type {Webcam[]} */
  let webcams = [];
  let shown = "";

  const select = h("select", { onchange: pick, onpointerenter: listWebcams, onfocus: listWebcams });
  const address = h("input", {
    type: "text",
    placeholder: t("page_camera.address_example"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault(); // the panel may lie inside another form
      connect();
    },
  });
  const addressRow = h(
    "div",
    { class: "camera-address", hidden: true },
    h("label", { class: "field" }, h("span", null, t("page_camera.address")), address),
    button(t("page_camera.connect"), connect),
  );

  async function listWebcams() {
    if (!state?.host) return;
    webcams = (await api.get("/api/cameras").catch(() => ({ cameras: webcams }))).cameras;
    draw();
  }

  async function pick() {
    addressRow.hidden = select.value !== BY_ADDRESS;
    if (!addressRow.hidden) return;
    await attempt(() => chooseCamera(select.value));
    draw();
  }

  function connect() {
    return attempt(async () => {
      await chooseCamera(address.value);
      address.value = ""; // it may hold a password
      addressRow.hidden = true;
      draw();
    });
  }

  function draw() {
    /** @type {{id: string, name: string, fixed?: boolean}[]} */
    const choices = [
      { id: "none", name: t("page_camera.none") },
      { id: "phone", name: t("page_camera.a_phone") },
      ...webcams,
    ];
    const { camera, host } = sure(state);
    if (camera && !choices.some(({ id }) => id === camera.id)) choices.push({ ...camera, fixed: true });
    if (host) choices.push({ id: BY_ADDRESS, name: t("page_camera.network_camera") });
    // Replacing the options would close the list under someone's finger.
    if (shown !== JSON.stringify(choices)) {
      shown = JSON.stringify(choices);
      fill(
        select,
        choices.map(({ id, name, fixed }) => h("option", { value: id, disabled: Boolean(fixed) }, name)),
      );
    }
    const value = addressRow.hidden ? (camera?.id ?? "none") : BY_ADDRESS;
    if (select.value !== value) select.value = value;
  }

  /** @param {CameraState} next */
  function show(next) {
    const changed = !state || state.camera?.id !== next.camera?.id;
    state = next;
    if (!changed) return;
    addressRow.hidden = true;
    draw();
    listWebcams();
  }

  const field = h("label", { class: "field" }, h("span", null, t("page_camera.in_use")), select);
  return { element: h("div", { class: "stack" }, field, addressRow), show };
}
