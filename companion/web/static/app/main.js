// Starts the table page.
import { isSpeaking, resumeSpeech } from "../common/device/speech.js";
import { startPage } from "../common/page.js";
import { connect, subscribe } from "../common/server/store.js";
import { byId, h, region } from "../common/ui/dom.js";
import { startAnnouncer } from "./announcer.js";
import { mountCameraButtons, mountQuitButton } from "./header.js";
import { startRouter } from "./router.js";

const connectionBanner = byId("connection");
const notices = region(byId("notices"), (/** @type {string[]} */ sentences) =>
  sentences.map((sentence) => h("p", { class: "notice warn" }, sentence)),
);

/** @param {string} sentence */
function showTrouble(sentence) {
  if (connectionBanner.textContent !== sentence) connectionBanner.textContent = sentence;
}

/** @param {boolean} waiting */
function askForTap(waiting) {
  byId("speech-waits").hidden = !waiting;
}

startPage();
subscribe((state) => notices.update(state.notices.length ? state.notices : null));
startRouter(byId("screen"));
startAnnouncer();
resumeSpeech(askForTap);
mountCameraButtons(byId("camera"), byId("shared"));
mountQuitButton(document.getElementById("quit"));
connect({ onTrouble: showTrouble, neededWhileHidden: isSpeaking });
