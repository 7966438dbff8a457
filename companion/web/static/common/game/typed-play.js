// Plays in the notation of a score sheet, a square and a word: a new one, a retyped one, or a run of them.
import { isBlank, tileKey, withPoints } from "../board/tiles.js";
import { command, send } from "../server/commands.js";
import { api, attempt, messageOf, newestOnly, refusalOf } from "../server/http.js";
import { gameOnTable } from "../server/store.js";
import { t } from "../text.js";
import { closeDialog, closingDialog } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { field, form, lettersInput, submitButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { correct, isSameTurn, nameOnTurn, openGameDialog } from "./following.js";

/**
 * "now" and "Now" are how people and their phones write a word. Only among capitals is a small letter a
 * blank.
 * @param {string} typed
 */
function inNotation(typed) {
  const rest = typed.slice(1);
  return rest === rest.toLowerCase() ? typed.toUpperCase() : typed;
}

/**
 * The fields, and the tiles that they spell. Tapping a tile makes it a blank, or a letter again.
 * @param {Game} game @param {Notation | null} play @param {(typed: Notation) => unknown} onChange
 */
function playFields(game, play, onChange) {
  const at = lettersInput({
    value: play?.at,
    placeholder: "8D",
    required: true,
    autofocus: !play,
    oninput: () => onChange(body()),
  });
  const word = lettersInput({
    value: play?.word,
    required: true,
    autofocus: Boolean(play),
    oninput: () => spell(inNotation(word.value.trim())),
  });
  const keys = h("div", {
    class: "tile-keys typed-tiles",
    role: "group",
    "aria-label": t("page_game.typed_tiles"),
  });
  /** @type {string[]} */
  let letters = [];
  const body = () => ({ at: at.value, word: letters.join("") });

  /** @param {number} index */
  function toggleBlank(index) {
    const letter = letters[index];
    letters[index] = isBlank(letter) ? letter.toUpperCase() : letter.toLowerCase();
    spell((word.value = letters.join("")));
  }

  /** @param {string} text */
  function spell(text) {
    letters = [...text.normalize()];
    /** @param {string} letter @param {number} index */
    const key = (letter, index) =>
      /[\p{L}?]/u.test(letter) &&
      tileKey(withPoints(game, letter), () => toggleBlank(index), { "data-key": `typed ${index}` });
    fill(keys, letters.map(key));
    onChange(body());
  }

  spell(word.value);
  const element = [
    h(
      "div",
      { class: "square-and-word" },
      field(t("page_game.square"), at),
      field(t("page_game.whole_word"), word),
    ),
    keys,
    h("p", { class: "muted small" }, t("page_game.notation_help")),
  ];
  return { element, body };
}

/** @param {Play} play */
export const playSummary = ({ word, score }) => t("page_game.word_for", { word, score });

/**
 * What a play would score, or why it cannot be made. Only the latest answer is shown.
 * @param {(preview: Preview | null) => void} show
 */
export function playPreviewer(show) {
  /** @param {TypedPlay | null} typed */
  const ask = async (typed) =>
    typed &&
    api
      .post("/api/game/preview", typed)
      .catch((error) => ({ legal: false, play: null, problem: messageOf(error) }));
  return newestOnly(ask, show);
}

/**
 * Sends a new play. One that the word list turns down is offered to the table, which has the last word.
 * @param {TypedPlay} typed
 */
export function submitPlay(typed) {
  const opened = gameOnTable();
  return attempt(async () => {
    try {
      await closingDialog(() => send("/api/game/plays", { ...typed, player: opened.to_move }));
    } catch (error) {
      if (refusalOf(error)?.code !== "not-a-word") throw error;
      openGameDialog(gameOnTable(), {
        about: (game) => isSameTurn(opened, game),
        title: () => t("page_game.refused_title"),
        draw: () => [
          h("p", null, messageOf(error)),
          h(
            "div",
            { class: "choices" },
            button(t("page_common.cancel"), closeDialog),
            button(t("page_game.let_it_stand"), () => command("plays", { ...typed, anyway: true }), "danger"),
          ),
        ],
      });
    }
  });
}

/** @param {Game} opened */
export function openTypedPlayDialog(opened) {
  const outcome = h("p", { role: "status" });
  const preview = playPreviewer((answer) =>
    fill(outcome, answer?.play ? h("strong", null, playSummary(answer.play)) : answer?.problem),
  );
  /** @param {Notation} typed */
  const showScore = (typed) => preview(typed.at && typed.word ? typed : null);
  const fields = playFields(opened, null, showScore);
  openGameDialog(opened, {
    about: (game) => ({ name: nameOnTurn(game), board: [game.rows, game.pending?.tiles] }),
    title: () => t("page_game.type_a_play"),
    draw({ name }) {
      showScore(fields.body());
      return form(
        () => submitPlay(fields.body()),
        fields.element,
        submitButton(t("page_table.play_for", { name })),
        outcome,
      );
    },
  });
}

/** @param {Game} opened @param {Turn} turn @param {string} title */
export function openRetypeDialog(opened, { id, play }, title) {
  const fields = playFields(opened, play, () => {});
  const replace = () => correct(opened, "turns/{turn}/play", { turn: id, ...fields.body() });
  openGameDialog(opened, {
    about: (game) => game.turns.find((turn) => turn.id === id)?.text,
    title: () => title,
    draw: (text) =>
      form(replace, h("p", { class: "muted" }, text), fields.element, submitButton(t("page_game.score_it"))),
  });
}

/**
 * `first` and `last` are the ids of turns.
 * @param {Game} opened @param {number} first @param {number} last
 */
export function openPlaysTogetherDialog(opened, first, last) {
  /** @param {Game} game */
  function runIn({ turns }) {
    const [from, to] = [first, last].map((id) => turns.findIndex((turn) => turn.id === id));
    return from >= 0 && to >= from ? turns.slice(from, to + 1) : null;
  }
  let plays = (runIn(opened) ?? []).flatMap(({ play }) => (play ? [{ at: play.at, word: play.word }] : []));
  const list = h("div", { class: "stack" });

  /** @param {Notation} play @param {number} index */
  function row(play, index) {
    /** @param {keyof Notation} part @param {Props<HTMLInputElement>} [props] */
    const box = (part, props) =>
      lettersInput({
        value: play[part],
        required: true,
        oninput: (event) => (play[part] = event.currentTarget.value),
        ...props,
      });
    const remove = () => show(plays.filter((other) => other !== play));
    return h(
      "div",
      { class: "play-row", role: "group", "aria-label": t("page_house.play_number", { place: index + 1 }) },
      field(t("page_game.square"), box("at", { placeholder: "8D" })),
      field(t("page_game.whole_word"), box("word")),
      button(icon("close"), remove, "quiet icon-only", {
        "aria-label": t("page_house.remove_play", { place: index + 1 }),
        disabled: plays.length === 1,
      }),
    );
  }

  /** @param {Notation[]} next */
  function show(next) {
    plays = next;
    fill(list, plays.map(row));
  }

  const add = () => show([...plays, { at: "", word: "" }]);
  const typed = () => plays.map(({ at, word }) => ({ at, word: inNotation(word.trim()) }));

  show(plays);
  openGameDialog(opened, {
    about: (game) => runIn(game)?.map(({ text }) => text),
    title: () => t("page_house.together_title"),
    draw: (texts) =>
      form(
        () => correct(opened, "turns/{turn}/plays", { turn: first, through: last, plays: typed() }),
        h("p", { class: "muted" }, texts.join(" ")),
        h("p", { class: "muted small" }, t("page_house.together_help")),
        list,
        h(
          "div",
          { class: "row flush" },
          button([icon("plus"), t("page_house.add_play")], add, "quiet compact"),
        ),
        submitButton(t("page_house.score_them")),
      ),
  });
}
