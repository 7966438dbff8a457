// The rules screen: the usual arguments, answered by the server for this table's settings.
import { nextGame } from "../common/game/chosen.js";
import { api, attempt, newestOnly } from "../common/server/http.js";
import { currentGame } from "../common/server/store.js";
import { t } from "../common/text.js";
import { h, region } from "../common/ui/dom.js";

/** @param {RulesPage["sections"][number]} section */
const answerCard = ({ question, answer }) =>
  h("section", { class: "card stack" }, h("h2", null, question), h("p", null, answer));

/** @param {RulesPage["differences"]} differences */
const differenceCard = (differences) =>
  h(
    "section",
    { class: "card stack" },
    h("h2", null, t("page_house.differences")),
    h(
      "dl",
      { class: "differences" },
      differences.map(({ setting, value }) => [h("dt", null, setting), h("dd", null, value)]),
    ),
  );

/** @param {RulesPage & {names?: string[]}} rules */
const draw = ({ title, differences, sections, names }) => [
  h(
    "div",
    null,
    h("p", { class: "eyebrow" }, names ? t("page_common.rules_of", { names }) : t("page_common.table_rules")),
    h("h1", null, title),
  ),
  h(
    "div",
    { class: "answers" },
    differences.length > 0 && differenceCard(differences),
    sections.map(answerCard),
  ),
];

/**
 * With no `id`, the rules are those of the game on the table. With "new", or no game, those being chosen.
 * @param {string} [id]
 */
export function rulesScreen(id) {
  const page = region(h("div", { class: "page stack roomy" }), draw);

  async function ask() {
    const chosen = (id === "new" || !(id || currentGame())) && nextGame.read?.();
    if (chosen) return api.post("/api/rules", chosen);
    if (id === "new") id = undefined; // after a reload
    const game = id ? await api.get("/api/games/{game_id}", { game_id: id }) : currentGame();
    return { ...(await api.get("/api/rules", { game: id })), names: game?.players.map(({ name }) => name) };
  }

  const load = newestOnly(ask, page.update);
  return { element: page.element, update: () => attempt(load) };
}
