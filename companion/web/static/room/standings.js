// The standings for tonight or since a date, and their downloads.
import { Refusal, addressOf, api, poll } from "../common/server/http.js";
import { number, signed, t } from "../common/text.js";
import { button, h, region } from "../common/ui/dom.js";
import { field } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";

const EVERY_MS = 5000;

/** @param {"th" | "td"} tag @param {Child[]} values */
const figures = (tag, values) => values.map((value) => h(tag, { class: "figure" }, value));

/** @param {Standings["players"][number]} player */
const row = ({ name, wins, losses, draws, spread }) =>
  h(
    "tr",
    null,
    h("th", { scope: "row" }, name),
    figures("td", [...[wins, losses, draws].map(number), signed(spread)]),
  );

/** @param {Standings["players"]} players */
function table(players) {
  const headings = [t("page_games.won"), t("page_games.lost"), t("page_games.drawn"), t("page_room.spread")];
  return h(
    "table",
    { class: "data" },
    h("thead", null, h("tr", null, h("th", null, t("page_games.player")), figures("th", headings))),
    h("tbody", null, players.map(row)),
  );
}

/** @param {Standings & {since: string}} standings */
function draw({ since, players, best_play: best, games, unfinished }) {
  /** @param {string} label @param {"/api/standings.csv" | "/api/games.zip"} path */
  const download = (label, path) =>
    h(
      "a",
      { class: "button compact", href: addressOf(path, { since }), download: true },
      icon("download"),
      label,
    );
  return [
    players.length ? table(players) : h("p", { class: "muted" }, t("page_room.no_results")),
    best && h("p", { class: "notice" }, t("page_room.best_play", best)),
    unfinished > 0 && h("p", { class: "muted small" }, t("page_room.unfinished", { count: unfinished })),
    h(
      "div",
      { class: "row" },
      players.length > 0 && download(t("page_room.csv"), "/api/standings.csv"),
      games > 0 && download(t("page_room.gcg"), "/api/games.zip"),
    ),
  ];
}

export function createStandings() {
  const results = region(
    h("div", { class: "stack" }),
    (/** @type {string | Parameters<typeof draw>[0]} */ shown) =>
      typeof shown === "string" ? shown : draw(shown),
  );
  const date = h("input", {
    type: "date",
    max: "9999-12-31",
    onchange: (event) => choose(event.currentTarget.value),
  });
  const tonight = button(t("page_room.tonight"), () => choose((date.value = "")), "", {
    "aria-pressed": true,
  });
  const since = () => date.value || "tonight";
  const refresh = poll(
    (signal) => api.get("/api/standings", { since: since() }, { signal }),
    EVERY_MS,
    (answer) => results.update({ ...answer, since: since() }),
    (error) => error instanceof Refusal && results.update(error.message),
  );

  /** @param {string} day */
  function choose(day) {
    tonight.setAttribute("aria-pressed", String(!day));
    refresh();
  }

  return h(
    "section",
    { class: "card stack room-standings" },
    h("h2", null, t("page_room.standings")),
    h("div", { class: "room-period" }, tonight, field(t("page_room.since"), date)),
    results.element,
  );
}
