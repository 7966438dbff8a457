// What just happened, with the taps that go with it, and what the camera has to say.
import { createAdvice } from "../common/camera/state.js";
import { wordScores } from "../common/game/arithmetic.js";
import { doubtAbout, openPendingDialog, openTurnDialog, reassignButtons } from "../common/game/details.js";
import { command, send } from "../common/server/commands.js";
import { attempt } from "../common/server/http.js";
import { gameOnTable } from "../common/server/store.js";
import { signed, t } from "../common/text.js";
import { button, classes, h, region } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";

const HEADLINE_CHARACTERS = 80; // about two lines in large type
const NAMES_OFFERED = 2; // more would push the sheet away

/**
 * @typedef {object} Latest
 * @property {Game["pending"]} pending
 * @property {Turn | null} turn the last one, if it was a play
 * @property {string} text
 * @property {string | false} opening
 * @property {boolean} isFirst of the game's plays, with a camera watching
 * @property {{redo: boolean, confirm: boolean, reassign: ReassignOffer | null}} actions
 */

/**
 * @param {{text: string} & Partial<Pick<Turn, "play" | "score" | "player" | "needs_review" | "doubt">>} turn
 * @param {boolean} isPending
 */
function summary({ text, play, score, player, needs_review: unsure, doubt }, isPending) {
  /** @param {string} label */
  const pill = (label) => [h("span", { class: "pill warn" }, label), " "];
  const headline = h(
    "p",
    { class: classes("latest-text", text.length > HEADLINE_CHARACTERS && "long") },
    text,
  );
  const sums =
    play &&
    h(
      "p",
      { class: "muted small" },
      isPending && pill(t("page_table.pending")),
      unsure && pill(doubtAbout({ doubt })),
      wordScores(play),
    );
  return h(
    "div",
    { class: "latest-summary", "data-player": player },
    h("div", null, headline, sums),
    play && h("p", { class: "latest-score", "aria-hidden": true }, signed(score ?? play.score)),
  );
}

/**
 * Who else's it could be is asked only of a play in doubt. Any other changes hands under "How?".
 * @param {Latest} latest
 */
function taps({ pending, turn, isFirst, actions: { redo, confirm, reassign } }) {
  /** @param {Child} label @param {(game: Game) => unknown} run */
  const tap = (label, run, style = "") => button(label, () => run(gameOnTable()), `compact ${style}`);
  /** @param {Game} game */
  const open = (game) => (pending ? openPendingDialog(game) : turn && openTurnDialog(game, turn));
  // Whoever lays the first word may not be the first name that was typed.
  const isDoubted =
    reassign && (isFirst || reassign.assumed || pending?.assumed || (pending ?? turn)?.needs_review);
  return [
    redo && tap([icon("redo"), t("page_table.redo")], () => command("redo")),
    pending &&
      confirm &&
      tap([icon("check"), t("page_table.make_final")], () => command("confirm"), "primary"),
    pending
      ? tap(t("page_table.how"), open, "quiet")
      : turn && tap(t("page_table.how_score", { score: turn.score }), open, "quiet"),
    isDoubted &&
      (reassign.players.length > NAMES_OFFERED
        ? tap(t("page_table.someone_elses"), open)
        : reassignButtons(reassign)),
  ];
}

/** @param {Latest} latest */
function draw(latest) {
  const { pending, text, turn, opening } = latest;
  return [
    // News of an older turn stands apart, or the last play's score would seem to belong to it.
    !pending && turn && text !== turn.text && h("p", { class: "notice small" }, text),
    pending ? summary({ ...pending, play: pending }, true) : summary(turn ?? { text }, false),
    opening && !pending && h("p", { class: "muted small" }, opening),
    h("div", { class: "row latest-taps" }, taps(latest)),
  ];
}

/** @param {CameraState | null} camera */
const howToBegin = (camera) =>
  camera?.camera ? t("page_table.begin_with_camera") : t("page_table.begin_by_hand");

/** `update` says whether the card changed. */
export function latestCard() {
  const card = region(h("section", { class: "card latest", "aria-label": t("page_table.latest") }), draw);

  /** @param {Game} game @param {CameraState | null} camera */
  function update({ pending, announcement, turns, challenge, actions: { redo, confirm, reassign } }, camera) {
    const last = turns.at(-1);
    const news = challenge ? null : announcement; // an open challenge has its own card
    card.element.classList.toggle("is-pending", Boolean(pending));
    return card.update({
      pending,
      text: news?.text ?? last?.text ?? t("page_table.ready"),
      opening: turns.length === 0 && howToBegin(camera),
      isFirst:
        Boolean(camera?.camera) &&
        turns.filter(({ kind }) => kind === "play").length + (pending ? 1 : 0) === 1,
      turn: last?.kind === "play" ? last : null,
      actions: { redo: Boolean(redo), confirm, reassign },
    });
  }

  return { element: card.element, update };
}

/** @param {{ended: boolean}} demo */
function drawDemo({ ended }) {
  const playAgain = () => attempt(() => send("/api/games/rematch"));
  const over = document.getElementById("demo-banner") ? "page_welcome.demo_over" : "page_table.demo_over";
  return ended
    ? [h("p", null, t(over)), h("div", null, button(t("page_table.demo_again"), playAgain, "compact"))]
    : h("p", null, t("page_table.demo"));
}

/** `update` says whether the notes changed. */
export function cameraNotes() {
  const demo = region(h("div", { class: "notice stack small demo-note", hidden: true }), drawDemo);
  const unreadable = region(h("p", { class: "notice warn small", hidden: true }), String);
  const advice = createAdvice();

  /** @param {Game} game @param {CameraState | null} state */
  function update(game, state) {
    if (!state) return false;
    const shown = state.camera?.kind === "demo" ? { ended: state.state === "ended" } : null;
    const atTheStart = state.camera && game.turns.length === 0;
    return [
      demo.update(shown),
      unreadable.update(atTheStart ? state.unreadable : null),
      advice.show(state),
    ].includes(true);
  }

  return { elements: [advice.element, demo.element, unreadable.element], update };
}
