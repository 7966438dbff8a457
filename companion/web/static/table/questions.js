// What waits for the table's answer: one card at a time, just above the actions. Play goes on around it.
import { squarePhoto } from "../common/board/photo.js";
import { openTurnDialog, turnWithId } from "../common/game/details.js";
import { openGameDialog } from "../common/game/following.js";
import { nameAndScore } from "../common/game/totals.js";
import { openPlaysTogetherDialog } from "../common/game/typed-play.js";
import { command, giveAnswer } from "../common/server/commands.js";
import { gameOnTable } from "../common/server/store.js";
import { labels, signed, t } from "../common/text.js";
import { button, h, region } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { settle } from "../common/ui/taps.js";
import { asShown, openEndingDialog } from "./dialogs/ending.js";
import { openGoOnDialog, openTakeBoardDialog } from "./dialogs/repairs.js";
import { openSquareDialog } from "./dialogs/square.js";
import { tilesOnBoard } from "./tiles.js";
import { drawChallenge, drawSettled } from "./verdicts.js";

const GUESSES_SHOWN = 2; // each is a whole split of the plays, and more would push the card over the board

/**
 * @typedef {{picture?: Child, text: Child, taps: Child}} Card
 * @typedef {{id: string, urgent?: boolean, stays?: boolean, isNews?: boolean, squares?: Square[], facts: unknown, draw: () => Card}} Prompt
 */

/** @param {string} label @param {(game: Game) => unknown} open */
const opener = (label, open, style = "") => button(label, () => open(gameOnTable()), `compact ${style}`);

/** @param {OfferedAnswer[]} answers */
const answerButtons = (answers) =>
  answers.map((answer) => button(answer.label, () => giveAnswer(answer), "compact"));

/**
 * The tap that opens a dialog. A question that its answers settle has none.
 * @param {Question} question
 */
function dialogTap({ kind, square, underway, turn, through }) {
  if (square && (kind === "blank" || kind === "misread")) {
    const label = kind === "blank" ? t("page_table.choose_letter") : t("page_table.another_tile");
    return opener(label, (game) => openSquareDialog(game, ...square));
  }
  if (kind === "puzzled" && gameOnTable().actions.take_board)
    return underway
      ? opener(t("page_house.go_on"), openGoOnDialog, "primary")
      : opener(t("page_table.type_totals"), openTakeBoardDialog);
  const line = kind === "review" && typeof turn === "number" && turnWithId(gameOnTable(), turn);
  if (!line) return null;
  return through
    ? opener(t("page_house.type_them"), (game) => openPlaysTogetherDialog(game, line.id, through))
    : opener(t("page_table.check_it"), (game) => openTurnDialog(game, line));
}

/** @param {Game} opened @param {string} id */
function openAnswersDialog(opened, id) {
  openGameDialog(opened, {
    about: ({ questions }) => questions.find((question) => question.id === id),
    title: () => t("page_table.more_answers"),
    draw: ({ text, answers }) => [h("p", null, text), h("div", { class: "stack" }, answerButtons(answers))],
  });
}

/** @param {Question} question @returns {Card} */
function drawQuestion(question) {
  const { id, kind, text, answers, photo, square, through } = question;
  const shown = through ? answers.slice(0, GUESSES_SHOWN) : answers;
  return {
    picture: kind !== "blank" && photo && square && squarePhoto(photo, ...square),
    text: h("p", null, text),
    taps: [
      answerButtons(shown),
      shown.length < answers.length &&
        opener(t("page_table.more_answers"), (game) => openAnswersDialog(game, id)),
      dialogTap(question),
    ],
  };
}

/** @param {EndingOffer} ending @returns {Card} */
function drawEnding({ text, preview, counts_racks: countsRacks }) {
  if (!preview)
    return {
      text: h("p", null, text),
      taps: opener(t("page_table.enter_racks"), openEndingDialog, "primary"),
    };
  const changes = labels(preview.adjustments.map(({ name, score }) => nameAndScore(name, signed(score))));
  return {
    text: [
      h("p", null, text),
      h("div", { class: "small" }, [changes, preview.text].filter(Boolean).join(" · ")),
      preview.warnings.map((warning) => h("p", { class: "small" }, warning)),
    ],
    taps: [
      button(t("page_table.yes_end"), () => command("end", asShown(preview)), "primary compact"),
      countsRacks && opener(t("page_table.other_racks"), openEndingDialog),
    ],
  };
}

/** @param {Question} question @param {Game} game @returns {Square[]} */
function squaresAsked({ square, turn, through }, game) {
  if (square) return [square];
  const [from, to] = [turn, through ?? turn].map((id) => game.turns.findIndex((line) => line.id === id));
  /** @type {unknown[]} */
  const ids = [turn, ...(from < 0 ? [] : game.turns.slice(from, to + 1).map(({ id }) => id))];
  return tilesOnBoard(game).flatMap(({ row, col, turn: owner }) => (ids.includes(owner) ? [[row, col]] : []));
}

/**
 * Most pressing first. A challenge cannot be judged until its blanks are named.
 * @param {Game} game @returns {Prompt[]}
 */
function waitingPrompts(game) {
  const { challenge, settled, ending, questions } = game;
  const asked = questions.map((question) => ({
    id: question.id,
    urgent: question.kind === "blank",
    squares: squaresAsked(question, game),
    facts: question,
    draw: () => drawQuestion(question),
  }));
  return [
    ...asked.filter(({ urgent }) => urgent),
    challenge && {
      id: "challenge",
      urgent: true,
      stays: true,
      facts: challenge,
      draw: () => drawChallenge(challenge),
    },
    settled && {
      id: settled.id,
      urgent: true,
      isNews: true,
      facts: settled,
      draw: () => drawSettled(settled),
    },
    ending && !ending.dismissed
      ? { id: ending.id, urgent: true, facts: ending, draw: () => drawEnding(ending) }
      : null,
    ...asked.filter(({ urgent }) => !urgent),
  ].filter((prompt) => prompt !== null);
}

/**
 * `update` says whether the question on show changed.
 * @param {() => void} onRedraw
 */
export function questionSlot(onRedraw) {
  const slot = region(
    h("section", { class: "question", hidden: true, "aria-label": t("page_table.questions") }),
    draw,
  );
  /** @type {Prompt[]} */
  let waiting = [];
  /** @type {Prompt | undefined} */
  let shown;
  let closedNews = "";

  /**
   * News is closed on this device alone, since the others may still be reading it.
   * @param {Prompt} prompt
   */
  function dismiss({ id, isNews }) {
    if (!isNews) return command("dismiss", { question: id });
    closedNews = id;
    update(gameOnTable());
    settle(slot.element);
  }

  /** @param {{prompt: Prompt, place: number, count: number}} facts */
  function draw({ prompt, place, count }) {
    const { picture, text, taps } = prompt.draw();
    const position = t("page_table.question_place", { place, total: count });
    const next = () => show(waiting[place % count]);
    const tools = [
      !prompt.stays &&
        button(icon("close"), () => dismiss(prompt), "quiet icon-only compact", {
          "aria-label": t("page_table.dismiss"),
          "data-key": "dismiss",
        }),
      count > 1 &&
        button([position, icon("forward")], next, "quiet compact question-next", {
          "aria-label": t("page_table.next_question", { position }),
          "data-key": "next",
        }),
    ];
    return [
      h("div", { class: "question-text", tabindex: 0 }, picture, h("div", null, text)),
      h("div", { class: "row question-taps" }, taps),
      h("div", { class: "question-tools" }, tools),
    ];
  }

  /** @param {Prompt | undefined} prompt */
  function show(prompt) {
    shown = prompt;
    if (slot.update(prompt && { prompt, place: waiting.indexOf(prompt) + 1, count: waiting.length }))
      onRedraw();
  }

  /**
   * The question being read stays until it is answered, unless a more pressing one arrives.
   * @param {Game} game
   */
  function update(game) {
    const [known, before] = [waiting.map(({ id }) => id), shown];
    waiting = waitingPrompts(game).filter(({ id }) => id !== closedNews);
    const pressing = waiting.find(({ id, urgent }) => urgent && !known.includes(id));
    show(pressing ?? waiting.find(({ id }) => id === before?.id) ?? waiting[0]);
    return JSON.stringify(shown?.facts) !== JSON.stringify(before?.facts);
  }

  return { element: slot.element, update, squares: () => shown?.squares ?? [] };
}
