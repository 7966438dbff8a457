// Speaks on the devices where the table asked for it.
import { language, locale, t } from "../text.js";
import { checkbox } from "../ui/forms.js";

const KEY = "companion.speak";
let speaking = false;
try {
  speaking = Boolean(window.speechSynthesis) && localStorage.getItem(KEY) === "yes";
} catch {
  // Storage is blocked: start silent.
}

export const isSpeaking = () => speaking;

/** Some browsers keep their default voice whatever an utterance's language. Those on the device work offline. */
function voice() {
  /** @param {SpeechSynthesisVoice} one */
  const tag = ({ lang }) => lang.replace("_", "-");
  /** @param {SpeechSynthesisVoice} one */
  const fit = (one) => 4 * Number(one.localService) + 2 * Number(one.default) + Number(tag(one) === locale);
  const voices = speechSynthesis.getVoices().filter((one) => tag(one).split("-")[0] === language);
  return voices.sort((a, b) => fit(b) - fit(a))[0] ?? null;
}

/** @param {string} text */
export function speak(text) {
  if (!speaking) return;
  // Many voices spell out a word in capitals.
  const utterance = new SpeechSynthesisUtterance(text.toLocaleLowerCase(locale));
  utterance.lang = locale;
  utterance.voice = voice();
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/**
 * Browsers drop speech until a page has spoken during a tap, so after a reload this waits for one.
 * @param {(waiting: boolean) => void} onWaiting
 */
export function resumeSpeech(onWaiting) {
  if (!speaking) return;
  onWaiting(true);
  function unlock() {
    speak(" ");
    onWaiting(false);
  }
  document.addEventListener("click", unlock, { once: true });
}

/** @param {boolean} wanted */
function setSpeaking(wanted) {
  speaking = wanted;
  speak(t("page_common.will_speak"));
  try {
    localStorage.setItem(KEY, wanted ? "yes" : "no");
  } catch {
    // The choice then lasts until the page is closed.
  }
}

export const speechSwitch = () =>
  window.speechSynthesis && checkbox(t("page_common.speak_scores"), speaking, setSpeaking);
