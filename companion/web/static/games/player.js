// One player's page: their scores over time, best plays, record against each opponent, and games.
import { lineChart } from "../common/game/chart.js";
import { api, attempt, messageOf, newestOnly } from "../common/server/http.js";
import { labels, number, t } from "../common/text.js";
import { closingDialog, confirmFirst, openDialog } from "../common/ui/dialog.js";
import { button, h, region } from "../common/ui/dom.js";
import { field, form, submitButton } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";
import { addressOfPlayer, gameRow, recordsTable } from "./screen.js";

/** @typedef {Answer<"get", "/api/player">} Career */

const SCORES_SPOKEN = 10;

/** @param {string} old @param {() => unknown} reload */
async function openNameDialog(old, reload) {
  const { names, limits } = await api.get("/api/options");
  const others = names.filter((name) => name !== old);
  const box = h("input", { value: old, required: true, maxlength: limits.name_length, list: "other-names" });

  async function rename() {
    const { name } = await api.post("/api/player/rename", { old, new: box.value });
    location.replace(addressOfPlayer(name));
    reload();
  }

  function submit() {
    const typed = box.value.normalize().trim().replace(/\s+/g, " ").toLowerCase();
    const other = others.find((name) => name.toLowerCase() === typed);
    if (!other) return closingDialog(rename);
    const text = t("page_after.merge_help", { old, new: other });
    return confirmFirst(
      { title: t("page_after.rename"), text, yes: t("page_after.merge"), no: t("page_common.cancel") },
      rename,
    );
  }

  openDialog(
    t("page_after.rename"),
    form(
      submit,
      field(t("page_after.name_help"), box),
      h(
        "datalist",
        { id: "other-names" },
        others.map((value) => h("option", { value })),
      ),
      submitButton(t("page_after.save")),
    ),
  );
}

/** @param {Career["best_plays"][number]} play */
const playLine = (play) =>
  h(
    "li",
    null,
    h("a", { class: "button quiet compact", href: `#/games/${play.game}` }, t("page_game.word_for", play)),
  );

/** @param {string} name */
export function playerScreen(name) {
  const chart = lineChart(t("page_after.over_time"));
  const shown = region(h("div", { class: "page stack roomy" }), draw);
  const reload = newestOnly(() => api.get("/api/player", { name }).catch(messageOf), shown.update);

  /** @param {string} title @param {Child} content */
  const card = (title, content) => h("section", { class: "card stack" }, h("h2", null, title), content);

  /** @param {Career | string} found @returns {Child} */
  function draw(found) {
    if (typeof found === "string")
      return [
        h("h1", null, found),
        h("p", null, h("a", { href: "#/games" }, t("page_review.back_to_games"))),
      ];
    const { games, scores, averages, best_plays: best, opponents } = found;
    const average = labels([t("page_games.average"), number(averages.at(-1) ?? 0)]);
    /** @param {string} label @param {number[]} values */
    const line = (label, values) => ({ name: label, points: values.map((value, index) => [index, value]) });
    chart.update(
      [
        line(`${t("page_games.average")} ${number(averages.at(-1) ?? 0)}`, averages),
        line(t("page_game.total"), scores),
      ],
      labels([average, ...scores.slice(-SCORES_SPOKEN).map(number)]),
    );
    const rename = () => attempt(() => openNameDialog(found.name, reload));
    return [
      h(
        "div",
        { class: "spread" },
        h("h1", { class: "player-title" }, found.name),
        button([icon("pencil"), t("page_after.rename")], rename),
      ),
      h(
        "div",
        { class: "history" },
        scores.length > 0 && chart.element,
        best.length > 0 &&
          card(t("page_review.top_scores"), h("ol", { class: "plain-list row" }, best.map(playLine))),
        card(
          t("page_games.count", { count: games.length }),
          h(
            "ul",
            { class: "plain-list" },
            games.map((game) => gameRow(game, reload)),
          ),
        ),
        opponents.length > 0 && card(t("page_after.opponents"), recordsTable(opponents)),
      ),
    ];
  }

  return { element: shown.element, update: () => attempt(reload), destroy: chart.destroy };
}
