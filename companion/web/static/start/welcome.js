// The first start: a camera, the board found and the names, all in view at once. The demo is one tap away.
import { createPhonePairing } from "../common/camera/pairing.js";
import { openCameraDialog } from "../common/camera/panel.js";
import { chooseCamera, createAdvice, mountCameraPreview, watchCamera } from "../common/camera/state.js";
import { languageButton } from "../common/device/language.js";
import { api, attempt } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, fill, h, region } from "../common/ui/dom.js";
import { form, submitButton } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";
import { demoButton } from "./demo.js";
import { followSetup } from "./setup.js";

const LIST_MS = 3000; // how soon a webcam that is plugged in is offered

/** @typedef {CameraState & {chosen?: string}} Chosen `chosen` is a camera's id, once there is a choice. */

/** @param {{webcams: Webcam[], chosen?: string}} cameras @param {(id: string) => unknown} choose */
function drawChoices({ webcams, chosen }, choose) {
  /** @param {string} id @param {IconName} picture @param {string} name */
  const choice = (id, picture, name) =>
    button([icon(picture), name], () => attempt(() => choose(id)), "", {
      "aria-pressed": id === chosen,
    });
  return [
    webcams.map(({ id, name }) => choice(id, "camera", name)),
    choice("phone", "phone", t("page_camera.use_phone")),
    choice("none", "keyboard", t("page_camera.none")),
  ];
}

/** @param {(id: string) => unknown} choose */
function cameraStep(choose) {
  const choices = region(
    h("div", { class: "stack welcome-cameras" }),
    (/** @type {Parameters<typeof drawChoices>[0]} */ data) => drawChoices(data, choose),
  );
  const pairing = createPhonePairing();
  const more = button(t("page_welcome.more_cameras"), openCameraDialog, "quiet compact");
  const element = h("div", { class: "stack camera-panel" }, choices.element, pairing.element, more);
  /** @type {Webcam[]} */
  let webcams = [];
  /** @type {string | undefined} */
  let chosen;

  async function listWebcams() {
    webcams = (await api.get("/api/cameras").catch(() => ({ cameras: webcams }))).cameras;
    choices.update({ webcams, chosen });
    setTimeout(() => element.isConnected && listWebcams(), LIST_MS);
  }

  /** @param {Chosen} state */
  function show(state) {
    chosen = state.chosen;
    choices.update({ webcams, chosen });
    pairing.show(state);
  }

  listWebcams();
  return { element, show };
}

/** @param {Chosen} state */
function progress(state) {
  if (!state.camera) return state.chosen ? t("page_welcome.no_camera") : "";
  if (state.tone === "bad") return ""; // the advice says what is wrong
  if (state.state !== "live") return state.message;
  if (state.well_placed) return t("page_welcome.good");
  if (state.advice.length) return ""; // it says what would help
  return t("page_welcome.board_missing");
}

function boardStep() {
  const preview = h("div");
  const placing = h("p", null, t("page_welcome.placing"));
  const status = region(
    h("div", { role: "status" }),
    (/** @type {{text: string, found: boolean}} */ { text, found }) =>
      h("p", { class: found ? "notice" : "notice plain" }, text),
  );
  const advice = createAdvice();

  /** @param {Chosen} state */
  function show(state) {
    placing.hidden = state.chosen === "none" || state.well_placed;
    status.update({ text: progress(state), found: state.well_placed });
    advice.show(state);
  }

  const element = h("div", { class: "stack" }, preview, status.element, advice.element, placing);
  return { element, show, destroy: mountCameraPreview(preview) };
}

/** @param {number} number @param {string} title @param {Child} content */
function step(number, title, content) {
  const mark = h("span", { class: "step-mark", "aria-hidden": true }, number);
  const element = h("section", { class: "card stack welcome-step" }, h("h2", null, mark, title), content);
  /** @param {boolean} done */
  function markDone(done) {
    element.classList.toggle("done", done);
    fill(mark, done ? icon("check") : number);
  }
  return { element, markDone };
}

export function welcomeScreen() {
  /** @type {CameraState | null} */
  let cameraState = null;
  let declined = false; // at first there is no camera either, but that is nobody's choice
  const camera = cameraStep(choose);
  const board = boardStep();
  const names = h("div");
  const firstPlay = h("p", { class: "muted small" });
  const steps = [
    step(1, t("page_welcome.camera_step"), camera.element),
    step(2, t("page_welcome.find_step"), board.element),
    step(3, t("page_welcome.names_step"), names),
  ];
  const element = h(
    "div",
    { class: "page stack roomy", hidden: true },
    h(
      "div",
      { class: "spread" },
      h(
        "div",
        { class: "start-title" },
        h("h1", null, t("page_welcome.title")),
        h("p", { class: "muted" }, t("page_welcome.subtitle")),
      ),
      h("div", { class: "row" }, demoButton(), languageButton()),
    ),
    h(
      "div",
      { class: "welcome-steps" },
      steps.map((each) => each.element),
    ),
  );

  const following = followSetup((setup) => {
    fill(
      names,
      form(
        setup.start,
        setup.players,
        submitButton(t("page_start.start"), "large"),
        firstPlay,
        h("div", { class: "ruled" }, setup.language),
        h("a", { href: "#/new" }, t("page_welcome.more_rules")),
      ),
    );
    element.hidden = false;
  });

  /** @param {string} id */
  async function choose(id) {
    await chooseCamera(id);
    declined = id === "none";
    if (cameraState) show(cameraState);
  }

  /** @param {CameraState} next */
  function show(next) {
    cameraState = next;
    const state = { ...next, chosen: next.camera?.id ?? (declined ? "none" : undefined) };
    camera.show(state);
    board.show(state);
    steps[0].markDone(state.state === "live" || state.chosen === "none");
    steps[1].markDone(state.well_placed);
    firstPlay.textContent = t(state.camera ? "page_welcome.first_play" : "page_welcome.first_typed_play");
  }

  const unwatch = watchCamera(show);
  return { element, destroy: () => [unwatch, board.destroy, following.destroy].forEach((stop) => stop()) };
}
