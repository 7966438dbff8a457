// What the table has decided about words: its own rulings, look-ups, and how far its list is trusted.
import { openGameDialog } from "../game/following.js";
import { send } from "../server/commands.js";
import { api, attempt, newestOnly } from "../server/http.js";
import { currentGame, gameOnTable } from "../server/store.js";
import { t } from "../text.js";
import { button, fill, h } from "../ui/dom.js";
import { checkbox, field, form, lettersInput, submitButton } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { setBinding } from "./lists.js";

/** @param {boolean} isOn @param {(answer: Answer<"post", "/api/words/family-filter">) => unknown} onChange */
export const familyFilterSwitch = (isOn, onChange) =>
  checkbox(t("page_words.family_filter"), isOn, (on) =>
    attempt(() => api.post("/api/words/family-filter", { on }).then(onChange)),
  );

/** @param {Ruling} ruling */
function describe({ accepted, for_good: forGood }) {
  if (forGood) return accepted ? t("page_words.allowed_for_good") : t("page_words.banned_for_good");
  return accepted ? t("page_words.allowed") : t("page_words.banned");
}

/**
 * The words in dispute, or else those just played.
 * @param {Game} game
 */
function wordsInQuestion(game) {
  const play = game.pending ?? game.turns.findLast((turn) => turn.play)?.play;
  const words = game.challenge?.words ?? play?.words.map(({ text }) => text.toUpperCase()) ?? [];
  return words.filter((word) => !word.includes("?"));
}

/** @param {Game} opened */
export async function openWordsDialog(opened) {
  let decided = await api.get("/api/words");
  const word = lettersInput({ required: true });
  const rulings = h("ul", { class: "plain-list", "aria-label": t("page_words.rulings") });
  const switches = h("div");
  let forGood = false;
  const reload = newestOnly(
    () => api.get("/api/words"),
    (found) => showDecided((decided = found)),
  );

  /** @param {Fields<"post", "/api/game/ruling">} ruling */
  async function rule(ruling) {
    const { message } = await send("/api/game/ruling", ruling);
    await reload();
    word.value = "";
    toast(message);
  }

  /** @param {Ruling} ruling */
  const line = (ruling) =>
    h(
      "li",
      { class: "spread" },
      h("span", null, h("strong", null, ruling.word), " ", describe(ruling)),
      button(
        t("page_words.forget"),
        () => attempt(() => rule({ ...ruling, accepted: null })),
        "quiet compact",
      ),
    );

  /** @param {typeof decided} found */
  function showDecided({ rulings: made, own_list: isOwnList, family_filter: filtered }) {
    const { word_list: list, over, rules } = currentGame() ?? opened;
    fill(rulings, made.map(line));
    fill(
      switches,
      list &&
        !over &&
        checkbox(t("page_words.look_ups"), rules.free_lookup, (allowed) =>
          attempt(() => send("/api/game/free-lookup", { allowed })),
        ),
      list &&
        isOwnList &&
        checkbox(t("page_words.is_binding", { name: list.title }), list.official, (binding) =>
          attempt(() => setBinding(list.name, binding)),
        ),
      familyFilterSwitch(filtered, reload),
    );
  }

  /** @param {boolean} accepted */
  const decide = (accepted) => rule({ word: word.value, accepted, for_good: forGood });
  /** @param {string[]} offered */
  const editor = (offered) =>
    form(
      () => decide(true),
      field(t("page_words.word"), word),
      h(
        "div",
        { class: "row" },
        offered.map((text) => button(text, () => (word.value = text), "compact")),
      ),
      checkbox(t("page_words.for_good"), forGood, (checked) => (forGood = checked)),
      h(
        "div",
        { class: "choices" },
        submitButton(t("page_words.allow")),
        button(t("page_words.ban"), () => word.reportValidity() && attempt(() => decide(false)), "danger"),
      ),
      rulings,
    );

  openGameDialog(gameOnTable(), {
    about: (game) => ({ list: game.word_list, offered: wordsInQuestion(game), revision: game.revision }),
    title: () => t("page_words.title"),
    draw({ list, offered }) {
      showDecided(decided);
      if (switches.isConnected) attempt(reload);
      return [list ? editor(offered) : h("p", { class: "muted" }, t("page_words.no_list")), switches];
    },
  });
}
