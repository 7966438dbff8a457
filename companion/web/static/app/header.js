// The header's buttons: the camera's state, the sign that the table is shared, and the app's Quit.
import { openCameraDialog, openSharingDialog } from "../common/camera/panel.js";
import { statusPill, watchCamera } from "../common/camera/state.js";
import { api } from "../common/server/http.js";
import { t } from "../common/text.js";
import { confirmFirst } from "../common/ui/dialog.js";
import { fill, h } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";

/** @param {HTMLElement} cameraButton @param {HTMLElement} sharedButton */
export function mountCameraButtons(cameraButton, sharedButton) {
  fill(cameraButton, statusPill({ label: t("page_camera.title") }));
  sharedButton.prepend(icon("shared"));
  watchCamera((state) => {
    const isDemo = state.camera?.kind === "demo";
    fill(cameraButton, statusPill(isDemo ? { label: t("page_camera.demo"), tone: "busy" } : state));
    sharedButton.hidden = !(state.sharing && state.host);
  });
  cameraButton.addEventListener("click", openCameraDialog);
  sharedButton.addEventListener("click", openSharingDialog);
}

async function quit() {
  await api.post("/api/quit");
  const title = h("h1", null, t("page_quit.stopped"));
  const help = h("p", { class: "muted" }, t("page_quit.stopped_help"));
  document.title = t("page_quit.stopped");
  document.body.append(h("div", { class: "page stack stopped", role: "alert" }, title, help));
}

/** @param {HTMLElement | null} element */
export function mountQuitButton(element) {
  const question = {
    title: t("page_quit.ask"),
    text: t("page_quit.help"),
    yes: t("page_quit.quit"),
    no: t("page_quit.keep_running"),
  };
  element?.prepend(icon("power"));
  element?.addEventListener("click", () => confirmFirst(question, quit));
}
