// Is that a word, and what does it mean? A look-up changes nothing in the game.
import { openGameDialog } from "../game/following.js";
import { api } from "../server/http.js";
import { t } from "../text.js";
import { classes, fill, h } from "../ui/dom.js";
import { field, form, lettersInput, submitButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

const LONG_HEADLINE = 24; // characters; at full size, more would take three lines on a phone

/** @param {{word: string, meaning?: string | null, link?: string | null}} entry */
const meaningLine = ({ word, meaning, link }) =>
  h(
    "p",
    null,
    h("strong", null, word),
    " ",
    // A meaning is in its dictionary's language, which may not be the page's.
    meaning
      ? h("span", { lang: "" }, meaning)
      : h("a", { href: link, target: "_blank", rel: "noreferrer" }, t("page_words.wiktionary")),
  );

/**
 * Fills itself in. It stays hidden if there is nothing to say, or the server cannot be reached.
 * @param {Game} game @param {Turn} turn
 */
export function meaningsOfTurn(game, turn) {
  const element = h("div", { class: "stack", hidden: true });
  api.get("/api/games/{game_id}/turns/{turn}/meanings", { game_id: game.id, turn: turn.id }).then(
    ({ meanings }) => {
      fill(element, h("h3", { class: "eyebrow" }, t("page_words.meanings")), meanings.map(meaningLine));
      element.hidden = meanings.length === 0;
    },
    () => element.remove(),
  );
  return element;
}

/**
 * One large line, then the meanings, then the small print.
 * @param {Verdict} verdict
 */
export function verdictNotice({ acceptable, finding, headline, sentence, words, definitions, links }) {
  const meanings = words
    .map((word) => ({ word, meaning: definitions[word], link: links[word] }))
    .filter(({ meaning, link }) => meaning || link)
    .map(meaningLine);
  return h(
    "div",
    { class: "finding", "data-finding": finding },
    h(
      "p",
      { class: classes("finding-line", headline.length > LONG_HEADLINE && "long") },
      icon(acceptable ? "check" : "close"),
      headline,
    ),
    meanings,
    h("p", { class: "small" }, sentence),
  );
}

/** @param {Game} opened */
export function openLookupDialog(opened) {
  const words = lettersInput({ autofocus: true, required: true });
  const answer = h("div", { role: "status" });

  async function lookUp() {
    fill(answer);
    fill(answer, verdictNotice(await api.post("/api/game/lookup", { words: words.value })));
  }

  openGameDialog(opened, {
    about: ({ actions, word_list: list }) => actions.lookup && { list },
    title: () => t("page_game.lookup_title"),
    draw: () =>
      form(
        lookUp,
        field(t("page_game.lookup_words"), words),
        submitButton(t("page_game.lookup_submit")),
        fill(answer),
      ),
  });
}
