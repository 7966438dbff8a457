// One turn opened, with its arithmetic, its photo and the ways to correct it, and the log of the whole game.
import { playPhoto } from "../board/photo.js";
import { command } from "../server/commands.js";
import { api, attempt, newestOnly } from "../server/http.js";
import { labels, t, timeOfDay } from "../text.js";
import { button, classes, fill, h } from "../ui/dom.js";
import { field, form, numberInput, submitButton } from "../ui/forms.js";
import { meaningsOfTurn } from "../words/lookup.js";
import { arithmetic } from "./arithmetic.js";
import { correct, isSameTurn, latest, openGameDialog } from "./following.js";
import { openPlaysTogetherDialog, openRetypeDialog } from "./typed-play.js";

/**
 * Why a play is flagged, in a word or two.
 * @param {{doubt?: Turn["doubt"]}} turn
 */
export const doubtAbout = ({ doubt }) =>
  doubt === "not-seen-apart" ? t("page_game.a_guess") : t("page_game.may_be_misread");

/** @param {Game} game @param {number} id */
export const turnWithId = (game, id) => game.turns.find((turn) => turn.id === id);

/**
 * One entry can write several lines, and an earlier correction moves them all.
 * @param {Game} game @param {Turn} line
 */
const sameLine = (game, { id, kind, player }) => {
  const lines = game.turns.filter((turn) => turn.id === id && turn.kind === kind);
  return lines.find((turn) => turn.player === player) ?? lines[0];
};

/** @param {Game} opened @param {Turn} line */
function openScoreDialog(opened, line) {
  const score = numberInput(line.score, { autofocus: true });
  /** @param {number | null} value */
  const agree = (value) => correct(opened, "turns/{turn}/score", { turn: line.id, score: value });
  openGameDialog(opened, {
    about: (game) => sameLine(game, line),
    title: ({ name, label }) => t("page_game.score_for", { turn: labels([name, label]) }),
    draw(turn) {
      score.defaultValue = String(turn.score);
      return form(
        () => agree(score.valueAsNumber),
        field(t("page_game.agreed_score"), score),
        submitButton(t("page_game.use_score")),
        turn.agreed &&
          turn.play &&
          button(t("page_game.use_counted", { score: turn.play.score }), () => agree(null)),
      );
    },
  });
}

/** @param {Game} opened @param {Turn} turn @param {string[]} names @param {number | null} nextPlay */
function corrections(opened, turn, names, nextPlay) {
  const { can, id } = turn;
  /** @param {string} label @param {(game: Game) => unknown} run */
  const tap = (label, run, style = "") => button(label, () => run(latest(opened)), `compact ${style}`);
  /** @param {string} name @param {number} player */
  const giveTo = (name, player) =>
    player !== turn.player &&
    tap(t("page_game.that_was", { name }), () =>
      correct(opened, "turns/{turn}/player", { turn: id, player }),
    );
  const retype = turn.play ? t("page_game.retype") : t("page_game.was_a_play");
  const taps = [
    turn.needs_review &&
      tap(t("page_game.is_right"), () => correct(opened, "turns/{turn}/accept", { turn: id }), "primary"),
    can.player && names.map(giveTo),
    can.insert_pass &&
      tap(t("page_game.pass_before"), () => correct(opened, "turns/{turn}/insert-pass", { turn: id })),
    can.play && tap(retype, (game) => openRetypeDialog(game, turn, retype)),
    can.play &&
      nextPlay !== null &&
      tap(t("page_house.retype_with_next"), (game) => openPlaysTogetherDialog(game, id, nextPlay)),
    can.score && tap(t("page_game.agree_score"), (game) => openScoreDialog(game, turn)),
    can.remove &&
      tap(t("page_game.remove_turn"), () => correct(opened, "turns/{turn}/remove", { turn: id }), "danger"),
  ].filter(Boolean);
  return (
    taps.length > 0 && [
      h("h3", { class: "eyebrow" }, t("page_game.correct_it")),
      h("div", { class: "row" }, taps),
    ]
  );
}

/** @param {Game} opened @param {Turn} line */
export function openTurnDialog(opened, line) {
  openGameDialog(opened, {
    style: classes(line.play && line.photo && "wide"),
    about(game) {
      const turn = sameLine(game, line);
      const next = turn?.play && game.turns[turn.index + 1];
      return (
        turn && { turn, names: game.players.map(({ name }) => name), nextPlay: next?.play ? next.id : null }
      );
    },
    title: ({ turn }) => turn.text,
    draw: ({ turn, turn: { play, photo }, names, nextPlay }) => [
      turn.needs_review &&
        h(
          "p",
          { class: "notice warn" },
          turn.doubt === "not-seen-apart" ? t("page_game.guessed_play") : t("page_game.unsure_play"),
        ),
      play &&
        h("div", { class: "turn-evidence" }, arithmetic(play, opened), photo && playPhoto(photo, play.tiles)),
      turn.corrections.length > 0 && [
        h("h3", { class: "eyebrow" }, t("page_game.corrections")),
        h(
          "ul",
          { class: "plain-list notice" },
          turn.corrections.map((sentence) => h("li", null, sentence)),
        ),
      ],
      // A phone's dialog grows upwards, so meanings that arrive late move no button below them.
      play && meaningsOfTurn(opened, turn),
      corrections(opened, turn, names, nextPlay),
    ],
  });
}

/**
 * Gives the latest play, pending or not, to another player.
 * @param {ReassignOffer} offer
 */
export const reassignButtons = ({ turn, players }) =>
  players.map(({ player, label }) =>
    button(
      label,
      () =>
        turn === "pending"
          ? command("turns/pending/player", { player })
          : command("turns/{turn}/player", { turn, player }),
      "compact",
    ),
  );

/**
 * It stays open when the play becomes final.
 * @param {Game} opened
 */
export function openPendingDialog(opened) {
  openGameDialog(opened, {
    about(game) {
      const shown = game.pending ?? game.turns.at(-1);
      const play = game.pending ?? game.turns.at(-1)?.play;
      return (
        isSameTurn(opened, game) && shown && play && { text: shown.text, play, offer: game.actions.reassign }
      );
    },
    title: ({ text }) => text,
    draw: ({ play, offer }) => [
      arithmetic(play, opened),
      offer && h("div", { class: "row" }, reassignButtons(offer)),
    ],
  });
}

/** @param {Game} opened */
export function openLogDialog(opened) {
  const list = h("ol", { class: "plain-list log" });
  const load = newestOnly(
    () => api.get("/api/games/{game_id}/log", { game_id: opened.id }),
    ({ log }) =>
      fill(
        list,
        log
          .reverse()
          .map(({ at, text }) =>
            h("li", null, h("span", { class: "muted small number" }, timeOfDay(at)), h("span", null, text)),
          ),
      ),
  );
  openGameDialog(opened, {
    style: "steady",
    about: ({ revision }) => ({ revision }),
    title: () => t("page_game.log"),
    draw() {
      attempt(load);
      return list;
    },
  });
}
