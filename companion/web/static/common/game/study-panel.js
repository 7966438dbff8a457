// The study panel of a replay: a rack's best plays, the position as CGP, and who opened a triple-word square.
import { api, messageOf, newestOnly } from "../server/http.js";
import { t } from "../text.js";
import { button, fill, h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { playList } from "./plays.js";

/** @param {string[]} notes */
const footnotes = (notes) => notes.length > 0 && h("p", { class: "muted small" }, notes.join(" "));

/** @param {BestPlays} found @param {(tiles: PlacedTile[]) => void} showTiles */
function bestPlays({ plays, count, played, word_list_title: wordList, notes }, showTiles) {
  if (!count)
    return [h("p", { class: "notice" }, t("page_study.no_legal_play", { list: wordList })), footnotes(notes)];
  const instead = played && [" ", t("page_study.played", played)];
  return [
    h(
      "p",
      { class: "small", role: "status" },
      t("page_study.best_of", { shown: plays.length, found: count }),
      instead,
    ),
    playList(plays, t("page_study.best_plays"), (play) => showTiles(play.tiles)),
    footnotes(notes),
  ];
}

/**
 * `showTiles` draws a suggestion on the board beside it, and `goTo` moves a replay.
 * @param {{gameId: string, showTiles: (tiles: PlacedTile[] | null) => void, goTo?: (turn: number) => void}} parts
 */
export function studyPanel({ gameId, showTiles, goTo }) {
  const game = { game_id: gameId };
  /** @type {Map<number, string>} */
  const typedRacks = new Map(); // by turn, so that one never covers the rack of another
  const rack = h("input", {
    placeholder: "AEINRS?",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 28,
    oninput: (event) => typedRacks.set(linesBefore, event.currentTarget.value),
  });
  const mark = h("p", { class: "notice warn small" });
  const answer = h("div", { class: "stack study-answer" });
  const openingList = h("div");
  /** @type {Opening[]} */
  let openings = [];
  let isSearching = false;
  let turn = 0;
  let linesBefore = 0;
  let newest = 0;

  /**
   * Shows an answer, unless the replay has moved on or something else was asked meanwhile.
   * @param {() => Promise<Child>} find
   */
  async function ask(find) {
    isSearching = find === findBest;
    const request = ++newest;
    showTiles(null);
    fill(answer, h("p", { class: "muted small" }, t("page_study.looking")));
    let content;
    try {
      content = await find();
    } catch (error) {
      content = h("p", { class: "notice warn", role: "alert" }, messageOf(error));
    }
    if (request !== newest) return;
    fill(answer, content);
    answer.querySelector("button")?.click();
    answer.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} lines */
  const positionAfter = (lines) =>
    api.get("/api/study/games/{game_id}/turns/{turn}/cgp", { ...game, turn: lines });

  // An imported record may know the rack.
  const offerRack = newestOnly(
    () => positionAfter(linesBefore).catch(() => null),
    (position) => (rack.value = typedRacks.get(linesBefore) ?? position?.rack ?? ""),
  );

  async function findBest() {
    const asked = { ...game, turn: linesBefore, rack: rack.value };
    return bestPlays(await api.get("/api/study/games/{game_id}/turns/{turn}/best", asked), showTiles);
  }

  async function findPlayLeft() {
    const { sentence } = await api.get("/api/study/games/{game_id}/play-left", game);
    return h("p", { class: "notice", role: "status" }, sentence);
  }

  async function copy() {
    const { cgp, notes } = await positionAfter(turn);
    // Over plain HTTP, and wherever the browser refuses, the line is still there to copy by hand.
    await navigator.clipboard?.writeText(cgp).then(
      () => toast(t("page_study.copied")),
      () => {},
    );
    const line = h("input", { readonly: true, value: cgp, onfocus: (event) => event.currentTarget.select() });
    return [h("label", { class: "field" }, h("span", null, t("page_study.cgp")), line), footnotes(notes)];
  }

  function showMark() {
    const opening = openings.find((each) => each.turn === turn);
    const facts = opening && { ...opening, count: opening.squares.length };
    fill(mark, facts && t("page_study.word_opened", facts));
  }

  function listOpenings() {
    /** @param {Opening} opening */
    const row = ({ turn: at, name, word, squares }) =>
      h(
        "li",
        null,
        goTo ? button(word, () => goTo(at), "compact") : h("b", null, word),
        " ",
        t("page_study.player_opened", { name, squares }),
      );
    const summary = h("summary", null, t("page_study.openings", { number: openings.length }));
    fill(
      openingList,
      openings.length > 0 &&
        h("details", null, summary, h("ul", { class: "plain-list stack small" }, openings.map(row))),
    );
  }

  const element = h(
    "div",
    { class: "stack study-panel" },
    h(
      "form",
      {
        class: "study-rack",
        onsubmit(event) {
          event.preventDefault();
          ask(findBest);
        },
      },
      field(t("page_study.rack"), rack),
      h("button", { class: "button primary" }, icon("search"), t("page_study.best_plays")),
    ),
    answer,
    mark,
    h(
      "div",
      { class: "row" },
      button(t("page_study.copy_cgp"), () => ask(copy), "compact"),
      button(t("page_study.play_left"), () => ask(findPlayLeft), "compact"),
    ),
    openingList,
  );

  /** @param {number} shown @param {number} before */
  function moveTo(shown, before) {
    [turn, linesBefore] = [shown, before];
    newest += 1;
    fill(answer);
    showTiles(null);
    showMark();
  }

  return {
    element,
    search: () => ask(findBest),
    /**
     * The board shows `shown` lines of the sheet, and the best plays follow `before`.
     * @param {number} shown @param {number} before
     */
    setTurn(shown, before) {
      moveTo(shown, before);
      rack.value = typedRacks.get(before) ?? "";
      offerRack();
    },
    /**
     * During a game the rack stays, and its plays are found again on the new board.
     * @param {number} lines
     */
    followGame(lines) {
      moveTo(lines, lines);
      if (isSearching) ask(findBest);
    },
    /** @param {Opening[]} found */
    showOpenings(found) {
      openings = found;
      listOpenings();
      showMark();
    },
  };
}
