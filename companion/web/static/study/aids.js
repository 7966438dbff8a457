// A word list's two-letter words and its commonest letter pairs.
import { api, messageOf, newestOnly } from "../common/server/http.js";
import { number, t } from "../common/text.js";
import { fill, h } from "../common/ui/dom.js";

/** @param {Aids["two_letter_words"]} words */
function twoLetterWords(words) {
  const meaning = h("p", { class: "notice small short-meaning", role: "status" });
  /** @param {(typeof words)[number]} entry */
  const explain = ({ word, definition }) => fill(meaning, h("strong", null, word), " ", definition);
  /** @param {(typeof words)[number]} entry */
  const item = (entry) =>
    h(
      "li",
      null,
      entry.definition
        ? h("button", { type: "button", onclick: () => explain(entry) }, entry.word)
        : entry.word,
    );
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("page_study.short_words")),
    h("p", { class: "muted small" }, t("page_study.short_words_help", { count: words.length })),
    h("ul", { class: "plain-list short-words" }, words.map(item)),
    meaning,
  );
}

/** @param {Aids["letter_pairs"]} pairs */
function letterPairs(pairs) {
  /** @param {(typeof pairs)[number]} entry */
  function item({ pair, words }) {
    const bar = h("span", { class: "pair-bar" });
    bar.style.width = `${(100 * words) / pairs[0].words}%`;
    return h(
      "li",
      null,
      h("b", null, pair),
      h("span", null, bar),
      h("span", { class: "muted small number" }, number(words)),
    );
  }
  return h(
    "section",
    { class: "card stack" },
    h("h2", null, t("page_study.pairs")),
    h("p", { class: "muted small" }, t("page_study.pairs_help")),
    h("ol", { class: "plain-list letter-pairs" }, pairs.map(item)),
  );
}

/** @param {{words: string | null, tiles: string | null}} choice */
async function aidsFor({ words, tiles }) {
  try {
    const aids = await api.get("/api/study/aids", { words, tiles });
    return [
      h(
        "div",
        { class: "study-aids" },
        twoLetterWords(aids.two_letter_words),
        letterPairs(aids.letter_pairs),
      ),
      h(
        "p",
        { class: "muted small" },
        t("page_study.words_from", { list: aids.word_list_title }),
        " ",
        aids.notice,
      ),
    ];
  } catch (error) {
    return h("p", { class: "notice" }, messageOf(error));
  }
}

export function createAids() {
  const element = h("div", { class: "stack" });
  return { element, show: newestOnly(aidsFor, (content) => fill(element, content)) };
}
