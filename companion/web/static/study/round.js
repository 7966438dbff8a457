// One round of the scoring drill, from the first tile to the answer.
import { createBoard } from "../common/board/board.js";
import { playList } from "../common/game/plays.js";
import { api, messageOf } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, byId, fill, h } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { createCountdown } from "./countdown.js";
import { createDraft, listenForTyping } from "./draft.js";
import { createRack } from "./rack.js";

const HOW_TO = t("page_study.how_to");

/** @param {string} label @param {Child} value @param {string} [id] */
const figure = (label, value, id) =>
  h("div", null, h("dt", { class: "eyebrow" }, label), h("dd", { id }, value));

/** @param {IconName} name @param {string} label @param {() => unknown} onclick */
const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, "", { "aria-label": label, title: label, "data-repeats": true });

/** @param {DrillPlay} play @param {string} [remark] */
function scoredPlay({ at, word, score, arithmetic }, remark) {
  return h(
    "div",
    { class: "drill-scored" },
    h(
      "p",
      { class: "spread" },
      h("b", null, t("page_study.word_at", { word, square: at })),
      h("b", { class: "number" }, score),
    ),
    h("p", { class: "small number" }, arithmetic),
    remark && h("p", { class: "small" }, remark),
  );
}

/**
 * @param {{drill: Drill, slice: StudySetup["slice"], minutes: number, onAgain: () => unknown, onLeave: () => unknown}} round
 */
export function createRound({ drill, slice, minutes, onAgain, onLeave }) {
  const draft = createDraft(slice);
  const board = createBoard({ ...slice, label: t("page_study.slice"), onSquare });
  const rack = createRack(drill.rack, lay);
  const countdown = createCountdown(minutes, finish);
  const yourBest = h("span", null, "0");
  const message = h("div", { class: "drill-message", role: "status" });
  const yourPlays = h("section", { class: "stack", hidden: true });
  const scoreButton = button(t("page_game.score_it"), submit, "primary");
  const controls = h(
    "div",
    { class: "stack drill-controls" },
    rack.element,
    h(
      "div",
      { class: "drill-buttons" },
      iconButton("shuffle", t("page_study.shuffle"), rack.shuffle),
      iconButton("backspace", t("page_study.take_back"), takeBack),
      iconButton("close", t("page_study.take_back_all"), clear),
      scoreButton,
    ),
  );
  const ending = h("div", { class: "stack" }, button(t("page_study.end_round"), finish, "quiet"));
  /** @type {Map<string, DrillPlay & {remark: string}>} */
  const plays = new Map();
  let stopTyping = () => {};
  /** @type {Promise<void> | null} */
  let scoring = null;
  let over = false;

  /** @param {string} text */
  const say = (text, tone = "") => fill(message, h("p", { class: `notice ${tone}` }, text));
  /** @param {string} text */
  const refuse = (text) => say(text, "warn");
  const ranked = () => [...plays.values()].sort((a, b) => b.score - a.score);

  function redraw() {
    if (over) return;
    if (message.querySelector(".warn")) say(HOW_TO);
    board.show({ tiles: draft.tiles(), cursor: draft.cursor() });
    rack.markLaid(draft.holds);
    scoreButton.disabled = !draft.last();
  }

  /** @param {number} row @param {number} col */
  function onSquare(row, col) {
    draft.startAt(row, col);
    redraw();
  }

  /** @param {Piece} piece */
  function lay(piece) {
    const refusal = !draft.holds(piece) && draft.add(piece);
    if (refusal) refuse(refusal);
    else redraw();
  }

  function takeBack() {
    draft.takeBack();
    redraw();
  }

  function clear() {
    draft.clear();
    redraw();
  }

  /** @param {Answer<"post", "/api/study/drill/plays">} scored */
  function record({ play, best_place: place }) {
    const couldBeBetter = place.score > play.score;
    plays.set(`${play.at} ${play.word}`, {
      ...play,
      remark: couldBeBetter ? t("page_study.could_make", { score: place.score }) : "",
    });
    fill(yourBest, ranked()[0].score);
    yourPlays.hidden = false;
    fill(
      yourPlays,
      h("h2", { class: "eyebrow" }, t("page_study.your_plays")),
      playList(ranked(), t("page_study.your_plays")),
    );
    const remark = couldBeBetter
      ? t("page_study.better_place", { square: place.at, score: place.score })
      : t("page_study.best_place");
    fill(message, scoredPlay(play, remark));
    clear();
  }

  function submit() {
    scoring ??= api
      .post("/api/study/drill/plays", {
        ...drill.round,
        laid: draft.tiles().map(({ row, col, tile }) => [row, col, tile]),
      })
      .then(record, (error) => refuse(messageOf(error)))
      .then(() => {
        scoring = null;
        if (ranked()[0]?.score === drill.best_score) finish();
      });
  }

  /** @param {DrillPlay} play */
  function showAnswer(play) {
    board.show({ tiles: play.tiles.map((tile) => ({ ...tile, mark: "last" })) });
    fill(message, scoredPlay(play));
  }

  async function finish() {
    if (over) return;
    over = true;
    countdown.stop();
    stopTyping();
    await scoring; // a play sent in the last second counts
    const best = ranked()[0]?.score ?? 0;
    const verdict =
      best === drill.best_score
        ? t("page_study.found_best")
        : t("page_study.you_made", { score: best, best: drill.best_score });
    const heading = h("h2", { tabindex: -1 }, verdict);
    fill(
      controls,
      heading,
      h(
        "div",
        { class: "drill-buttons" },
        button(t("page_study.another_rack"), onAgain, "primary"),
        button(t("page_study.done"), onLeave),
      ),
    );
    heading.focus({ preventScroll: true });
    await showAnswers();
  }

  async function showAnswers() {
    try {
      const answers = playList(
        (await api.post("/api/study/drill/answer", drill.round)).plays,
        t("page_study.best_plays"),
        showAnswer,
      );
      fill(ending, h("h2", { class: "eyebrow" }, t("page_study.best_plays")), answers);
      answers.querySelector("button")?.click();
      yourPlays.before(ending);
    } catch (error) {
      refuse(messageOf(error));
      fill(ending, button(t("page_study.show_best"), showAnswers));
    }
  }

  function start() {
    stopTyping = listenForTyping({ pieces: drill.rack, draft, lay, takeBack, clear, submit, refuse });
    countdown.start();
    say(HOW_TO);
    redraw();
    byId("main").focus({ preventScroll: true });
  }

  const element = h(
    "div",
    { class: "drill" },
    h("h1", { class: "visually-hidden" }, t("page_study.drill")),
    h(
      "dl",
      { class: "card drill-figures" },
      figure(t("page_study.time"), countdown.element),
      figure(t("page_study.your_best"), yourBest, "your-best"),
      figure(t("page_study.best_possible"), drill.best_score, "best-possible"),
    ),
    h("div", { class: "drill-board", "data-repeats": true }, board.element),
    h("div", { class: "stack drill-side" }, controls, message, yourPlays, ending),
  );
  return { element, start };
}
