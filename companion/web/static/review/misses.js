// Reviews a game: each player's turns beside the best play by score, and the racks that this needs.
import { correct, openGameDialog } from "../common/game/following.js";
import { api, attempt, messageOf, newestOnly } from "../common/server/http.js";
import { labels, number, t } from "../common/text.js";
import { button, fill, h } from "../common/ui/dom.js";
import { field, form, lettersInput, submitButton } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";

/** @typedef {Answer<"get", "/api/study/games/{game_id}/review">} Review */

const MISSES_SHOWN = 3;

/** @param {Game} opened */
async function openRacksDialog(opened) {
  const { positions } = await api.get("/api/games/{game_id}/positions", { game_id: opened.id });
  const boxes = opened.turns.flatMap((turn) => {
    const value = positions[turn.index + 1]?.rack;
    return value == null ? [] : [{ turn, box: lettersInput({ value, maxlength: 28 }) }];
  });
  const typed = () =>
    boxes
      .filter(({ box }) => box.value !== box.defaultValue)
      .map(({ turn, box }) => ({ turn: turn.id, rack: box.value }));
  const content = form(
    () => correct(opened, "racks", { racks: typed() }),
    h("p", { class: "muted small" }, t("page_after.racks_help")),
    h(
      "div",
      { class: "field-pair" },
      boxes.map(({ turn, box }) => field(labels([turn.name, turn.label]), box)),
    ),
    submitButton(t("page_after.save")),
  );
  openGameDialog(opened, { about: () => true, title: () => t("page_after.racks"), draw: () => content });
}

/** @param {Game} game @param {Review} review @param {(turn: number) => void} showBest */
function drawReview({ players }, { turns, word_list_title: title }, showBest) {
  /** @param {Review["turns"][number]} reviewed */
  const line = ({ turn, rack, played, score, best, missed }) =>
    h(
      "li",
      null,
      h(
        "button",
        { type: "button", class: "turn miss", onclick: () => showBest(turn) },
        h("span", { class: "muted small" }, rack),
        h(
          "span",
          null,
          t("page_game.name_and_score", { name: played, score }),
          best && h("span", { class: "record-best muted small" }, t("page_games.best", best)),
        ),
        h("span", { class: "turn-total" }, missed ? number(-missed) : "0"),
      ),
    );
  /** @param {Review["turns"]} some */
  const list = (some) => h("ol", { class: "plain-list" }, some.map(line));

  /** @param {Player} player @param {number} seat */
  function ofPlayer({ name }, seat) {
    const own = turns.filter(({ player }) => player === seat);
    const points = own.reduce((sum, { missed }) => sum + missed, 0);
    const rest = own.slice(MISSES_SHOWN);
    return (
      own.length > 0 && [
        h("h3", null, t("page_after.missed", { name, points })),
        list(own.slice(0, MISSES_SHOWN)),
        rest.length > 0 && h("details", null, h("summary", null, t("page_after.other_turns")), list(rest)),
      ]
    );
  }

  if (!turns.length) return h("p", { class: "notice" }, t("page_after.no_racks"));
  return [
    players.map(ofPlayer),
    h("p", { class: "muted small" }, t("page_study.words_from", { list: title })),
  ];
}

/** @param {Game} first @param {(turn: number) => void} showBest */
export function missesCard(first, showBest) {
  let game = first;
  const answer = h("div", { class: "stack" });
  const load = newestOnly(
    () =>
      api.get("/api/study/games/{game_id}/review", { game_id: game.id }).then(
        (found) => drawReview(game, found, showBest),
        (error) => h("p", { class: "notice warn", role: "alert" }, messageOf(error)),
      ),
    (content) => fill(answer, content),
  );

  function review() {
    fill(answer, h("p", { class: "muted small", role: "status" }, t("page_study.looking")));
    return load();
  }

  const element = h(
    "section",
    { class: "card stack misses" },
    h(
      "div",
      { class: "row" },
      button([icon("search"), t("page_after.review")], review),
      button([icon("pencil"), t("page_after.racks")], () => attempt(() => openRacksDialog(game))),
    ),
    answer,
  );

  /** @param {Game} next */
  function update(next) {
    const isStale = next.revision !== game.revision && answer.hasChildNodes();
    game = next;
    if (isStale) review();
  }
  return { element, update };
}
