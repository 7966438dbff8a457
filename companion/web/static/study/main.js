// The study page: choose a list and a time, play a round of the drill, and look at the aids.
import { createBoard } from "../common/board/board.js";
import { startPage } from "../common/page.js";
import { api, attempt, messageOf } from "../common/server/http.js";
import { t } from "../common/text.js";
import { byId, fill, h, sure } from "../common/ui/dom.js";
import { field, select } from "../common/ui/forms.js";
import { familyFilterSwitch } from "../common/words/decisions.js";
import { createAids } from "./aids.js";
import { createRound } from "./round.js";

const MINUTES = [5, 4, 3, 2, 1];
const page = byId("study");

/** @typedef {{minutes: number, words: string | null, tiles: string | null}} DrillChoice */

/** @param {StudySetup} setup @param {DrillChoice} choice */
async function startRound(setup, choice) {
  const drill = await api.post("/api/study/drill", { words: choice.words, tiles: choice.tiles });
  const round = createRound({
    drill,
    slice: setup.slice,
    minutes: choice.minutes,
    onAgain: () => attempt(() => startRound(setup, choice)),
    onLeave: () => showSetup(setup, choice),
  });
  fill(page, round.element);
  window.scrollTo(0, 0);
  round.start();
}

/** @param {StudySetup} setup @param {DrillChoice} choice */
function showSetup(setup, choice) {
  const aids = createAids();
  const fields = h("div", { class: "drill-fields" });

  /** @param {Partial<DrillChoice>} change */
  function choose(change) {
    Object.assign(choice, change);
    const minutes = MINUTES.map((count) => ({ value: count, label: t("page_study.minutes", { count }) }));
    const lists = setup.lists.map(({ name, title }) => ({ value: name, label: title }));
    const sets = setup.tile_sets.map(([value, label]) => ({ value, label }));
    /** @param {string} words */
    function chooseList(words) {
      const { tiles, fits } = sure(setup.lists.find(({ name }) => name === words));
      choose({ words, tiles: fits.find((code) => code === choice.tiles) ?? tiles });
    }
    fill(
      fields,
      field(
        t("page_study.time"),
        select(minutes, choice.minutes, (value) => (choice.minutes = value)),
      ),
      field(t("page_game.word_list"), select(lists, choice.words, chooseList, { "data-key": "list" })),
      field(
        t("page_study.tiles"),
        select(sets, choice.tiles, (tiles) => choose({ tiles }), { "data-key": "tiles" }),
      ),
    );
    aids.show(choice);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(() => startRound(setup, choice));
  }

  const form = h(
    "form",
    { class: "stack roomy", onsubmit },
    h(
      "div",
      { class: "stack" },
      h("h1", null, t("page_study.drill")),
      h("p", null, t("page_study.drill_help")),
      h(
        "ul",
        { class: "drill-rules muted" },
        h("li", null, t("page_study.rule_length", { count: setup.shortest_word })),
        h("li", null, t("page_study.rule_bingo", { bonus: setup.bingo_bonus })),
        h("li", null, t("page_study.rule_tries")),
      ),
    ),
    fields,
    familyFilterSwitch(setup.family_filter, ({ family_filter: isOn }) => {
      setup.family_filter = isOn;
      aids.show(choice);
    }),
    h("button", { class: "button primary large" }, t("page_study.start")),
  );
  const picture = h("div", { class: "drill-picture", "aria-hidden": true }, createBoard(setup.slice).element);
  fill(
    page,
    h(
      "div",
      { class: "stack roomy" },
      h("section", { class: "card drill-setup" }, form, picture),
      aids.element,
    ),
  );
  choose({});
}

startPage();
try {
  const setup = await api.get("/api/study");
  showSetup(setup, { minutes: MINUTES[0], ...setup.in_use });
} catch (error) {
  fill(
    page,
    h(
      "div",
      { class: "stack" },
      h("h1", null, t("page_study.drill")),
      h("p", { class: "notice danger" }, messageOf(error)),
    ),
  );
}
