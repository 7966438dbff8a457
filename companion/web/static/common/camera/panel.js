// Everything about the camera in one place: what it sees, which one it is, and how to add a phone.
import { api, attempt } from "../server/http.js";
import { t } from "../text.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h, sure } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { cornerEditor } from "./corners.js";
import { createPhonePairing, createTableSharing, mountSharingPanel } from "./pairing.js";
import { createPhotoPanel } from "./photo.js";
import { createPicker } from "./picker.js";
import { changeCamera, chooseCamera, createAdvice, mountCameraPreview, watchCamera } from "./state.js";

/** @param {HTMLElement} element */
export function mountCameraPanel(element) {
  /** @type {CameraState | null} */
  let state = null;
  const preview = h("div");
  const message = h("p", { class: "muted" });
  const advice = createAdvice();
  const picker = createPicker();
  const pairing = createPhonePairing();
  const sharing = createTableSharing();
  const photo = createPhotoPanel();
  const usePhone = button([icon("phone"), t("page_camera.use_phone")], () =>
    attempt(() => chooseCamera("phone")),
  );
  const setCorners = button(t("page_camera.set_corners"), editCorners, "quiet compact");
  const findCorners = button(t("page_camera.find_corners"), () => attempt(forgetCorners), "quiet compact");
  const cornerButtons = h("div", { class: "row camera-corner-buttons" }, setCorners, findCorners);
  const editor = h("div", { hidden: true });
  const main = h(
    "div",
    { class: "stack", hidden: true },
    preview,
    advice.element,
    cornerButtons,
    message,
    pairing.element,
    picker.element,
    h("div", { class: "camera-actions" }, usePhone, photo.controls),
    photo.result,
    sharing.element,
  );

  function forgetCorners() {
    return changeCamera(api.delete("/api/camera/corners"));
  }

  function editCorners() {
    showEditor(cornerEditor(sure(state), () => showEditor(null)));
  }

  /** @param {Child} content */
  function showEditor(content) {
    fill(editor, content);
    editor.hidden = !content;
    main.hidden = Boolean(content);
    (editor.querySelector("button") ?? setCorners).focus();
  }

  /** @param {CameraState} next */
  function show(next) {
    state = next;
    const isPhone = state.camera?.kind === "phone";
    main.hidden = !editor.hidden;
    for (const part of [advice, picker, pairing, sharing]) part.show(next);
    // The advice shows what is wrong, and the pairing steps say how to start a phone.
    message.textContent = state.message;
    message.hidden = !state.message || state.tone === "bad" || !pairing.element.hidden;
    usePhone.hidden = isPhone && Boolean(state.sharing);
    cornerButtons.hidden = !state.host || state.board === null;
    findCorners.hidden = !state.corners_by_hand;
  }

  fill(element, h("div", { class: "camera-panel" }, main, editor));
  const stops = [mountCameraPreview(preview), watchCamera(show)];
  return () => stops.forEach((stop) => stop());
}

/** @param {string} title @param {(element: HTMLElement) => () => unknown} mount */
function openWith(title, mount) {
  const panel = h("div");
  const { element } = openDialog(title, panel);
  element.classList.add("steady");
  element.addEventListener("close", mount(panel));
}

export const openCameraDialog = () => openWith(t("page_camera.title"), mountCameraPanel);

export const openSharingDialog = () => openWith(t("page_camera.follow"), mountSharingPanel);
