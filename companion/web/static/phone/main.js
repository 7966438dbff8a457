// The phone page: films the board, or takes a photo a turn where it may not film.
import { createPhotoPanel } from "../common/camera/photo.js";
import { createAdvice, statusPill } from "../common/camera/state.js";
import { keepAwake } from "../common/device/awake.js";
import { startPage } from "../common/page.js";
import { api, messageOf } from "../common/server/http.js";
import { t } from "../common/text.js";
import { byId, fill, sure } from "../common/ui/dom.js";
import { canFilm, createLens } from "./lens.js";
import { sendFrames } from "./sender.js";

const STARTING = { label: t("page_phone.starting"), tone: "busy", advice: [] };

const lens = createLens(sure(document.querySelector("video")));
const advice = createAdvice();

/** @param {CameraStatus & {state?: string}} state */
function showState(state) {
  // Until it has read a frame, the computer still says that it waits for a phone.
  const shown = ["off", "opening", "lost"].includes(state.state ?? "") ? STARTING : state;
  fill(byId("state"), statusPill(shown));
  advice.show(shown);
}

/** @param {boolean} filming */
function showFilming(filming) {
  byId("filming").hidden = !filming;
  byId("idle").hidden = filming;
  byId(filming ? "stop" : "start").focus({ preventScroll: true });
}

async function film() {
  const session = new AbortController();
  byId("start").toggleAttribute("disabled", true);
  byId("problem").textContent = "";
  byId("stop").addEventListener("click", () => session.abort(), { signal: session.signal });
  keepAwake(session.signal, (held) => (byId("may-sleep").hidden = held)); // before the camera's prompt
  try {
    await lens.open();
    showState(await api.post("/api/camera", { camera: "phone" }));
    showFilming(true);
    byId("problem").textContent = await sendFrames(lens, session.signal, showState);
  } catch (error) {
    byId("problem").textContent = messageOf(error);
  }
  session.abort();
  lens.close();
  byId("start").toggleAttribute("disabled", false);
  showFilming(false);
}

startPage();
const photo = createPhotoPanel(canFilm() ? "" : "primary large");
fill(byId("photo"), photo.controls, photo.result);
byId("state").after(advice.element);
byId("start").addEventListener("click", film);
byId("photo").addEventListener("click", () => (byId("problem").textContent = ""));
byId("can-film").hidden = !canFilm();
byId("idle").hidden = false;
