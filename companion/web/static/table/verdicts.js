// The cards of a challenge: while it waits for the table's word, and once it is settled.
import { giveAnswer, send } from "../common/server/commands.js";
import { attempt } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, h } from "../common/ui/dom.js";
import { toast } from "../common/ui/notices.js";
import { verdictNotice } from "../common/words/lookup.js";

/** @param {OpenChallenge} challenge */
export const drawChallenge = ({ text, verdict, answers }) => ({
  text: verdict ? verdictNotice({ ...verdict, sentence: text }) : h("p", null, text),
  taps: answers.map((answer, place) =>
    button(answer.label, () => giveAnswer(answer), verdict && place === 0 ? "compact primary" : "compact"),
  ),
});

/** @param {string[]} words @param {boolean} forGood */
async function allow(words, forGood) {
  const said = [];
  for (const word of words)
    said.push((await send("/api/game/ruling", { word, accepted: true, for_good: forGood })).message);
  toast(said.join(" "));
}

/** @param {NonNullable<Game["settled"]>} settled */
export function drawSettled({ effect, verdict, remember }) {
  if (verdict)
    return { text: verdictNotice({ ...verdict, sentence: `${effect} ${verdict.sentence}` }), taps: null };
  /** @param {string} label @param {boolean} forGood */
  const tap = (label, forGood) => button(label, () => attempt(() => allow(remember, forGood)), "compact");
  return {
    text: [h("p", { class: "small" }, effect), h("p", null, t("page_words.remember", { words: remember }))],
    taps: [tap(t("page_words.this_game"), false), tap(t("page_words.for_good"), true)],
  };
}
