// Makes a challenge. It closes once another turn has been taken.
import { isSameTurn, openGameDialog } from "../../common/game/following.js";
import { command } from "../../common/server/commands.js";
import { t } from "../../common/text.js";
import { button, h } from "../../common/ui/dom.js";
import { checkbox } from "../../common/ui/forms.js";

/** @param {Game} opened */
export function openChallengeDialog(opened) {
  /** @type {Set<string>} */
  const unticked = new Set();

  /** @param {string} word @param {number} index */
  function wordBox(word, index) {
    const key = `${index} ${word}`;
    return checkbox(word, !unticked.has(key), (ticked) =>
      ticked ? unticked.delete(key) : unticked.add(key),
    );
  }

  /** @param {ChallengeOffer} offer @param {number} challenger */
  function challenge({ words, pick_words: pickWords }, challenger) {
    const picked = words.flatMap((word, index) => (unticked.has(`${index} ${word}`) ? [] : [index]));
    command("challenge", { challenger, words: pickWords ? picked : undefined });
  }

  openGameDialog(opened, {
    about: (game) =>
      isSameTurn(opened, game) &&
      game.actions.challenge && {
        offer: game.actions.challenge,
        names: game.players.map(({ name }) => name),
        list: game.word_list?.title,
      },
    title: ({ offer, names }) => t("page_table.challenge_title", { name: names[offer.player] }),
    draw: ({ offer, names, list }) => [
      offer.pick_words
        ? h("fieldset", null, h("legend", null, t("page_table.which_words")), offer.words.map(wordBox))
        : h(
            "ul",
            { class: "plain-list row challenged-words" },
            offer.words.map((word) => h("li", null, word)),
          ),
      h(
        "p",
        { class: "muted small" },
        list ? t("page_table.judged_by", { name: list }) : t("page_table.table_decides"),
      ),
      h("p", null, offer.stake),
      h(
        "div",
        { class: "choices" },
        offer.challengers.map((seat) =>
          button(
            t("page_table.challenges", { name: names[seat] }),
            () => challenge(offer, seat),
            "primary large",
          ),
        ),
      ),
    ],
  });
}
