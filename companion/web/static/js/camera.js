// The camera's state in the header, which opens its controls.
import { mountCameraPanel, mountCameraStatus } from "../camera/index.js";
import { openDialog } from "./lib/dialog.js";
import { h } from "./lib/dom.js";

export function openCameraDialog() {
  const panel = h("div");
  const { element } = openDialog("Camera", panel);
  element.addEventListener("close", mountCameraPanel(panel));
}

export function mountCameraButton(element) {
  mountCameraStatus(element);
  element.addEventListener("click", openCameraDialog);
}
