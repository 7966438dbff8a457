// Past games and each player's record.
import { api, attempt, newestOnly } from "../common/server/http.js";
import { dateAndTime, number, t } from "../common/text.js";
import { confirmFirst } from "../common/ui/dialog.js";
import { button, classes, h, region } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { roomLink } from "../common/watching/room-link.js";
import { openImportDialog } from "./import.js";

const GAMES_PER_PAGE = 20;

/** @typedef {PastGames["games"][number]} PastGame */

/** @param {PastGame} game */
const names = (game) => game.players.map(({ name }) => name);

/** @param {PastGame} game @param {() => unknown} reload */
function confirmDelete(game, reload) {
  const text = t("page_games.delete_help", { names: names(game), date: dateAndTime(game.started) });
  confirmFirst({ title: t("page_games.delete_title"), text, yes: t("page_games.delete_it") }, () =>
    api.delete("/api/games/{game_id}", { game_id: game.id }).then(reload),
  );
}

/** @param {PastGame} game @param {() => unknown} reload */
export function gameRow(game, reload) {
  /** @param {PastGame["players"][number]} player */
  const score = (player) =>
    h(
      "span",
      { class: classes("past-player", player.won && "won") },
      h("span", null, player.name),
      h("span", { class: "past-score" }, number(player.score)),
      player.won && [icon("star"), h("span", { class: "visually-hidden" }, t("page_games.winner"))],
    );
  return h(
    "li",
    { class: "past-game" },
    h(
      "a",
      { href: game.current ? "#/" : `#/games/${game.id}` },
      h("span", { class: "past-players" }, game.players.map(score)),
      h(
        "span",
        { class: "row muted small" },
        `${dateAndTime(game.started)} · ${t("page_games.plays", { count: game.plays })}`,
        !game.over &&
          h(
            "span",
            { class: classes("pill", game.current && "ok") },
            game.current ? t("page_games.on_table") : t("page_games.unfinished"),
          ),
      ),
    ),
    button(icon("trash"), () => confirmDelete(game, reload), "quiet icon-only", {
      "aria-label": t("page_games.delete", { names: names(game) }),
    }),
  );
}

/** @param {string} name */
export const addressOfPlayer = (name) => `#/player/${new URLSearchParams({ name })}`;

/**
 * @typedef {PastGames["players"][number]} PlayerRecord
 * @typedef {Pick<PlayerRecord, "name" | "wins" | "draws" | "losses"> & Partial<PlayerRecord>} Tally
 */

/** @param {Tally[]} players */
export function recordsTable(players) {
  const hasAverages = "average" in players[0];
  /** @param {"th" | "td"} tag @param {Child[]} values */
  const figures = (tag, values) => values.map((value) => h(tag, { class: "figure" }, value));
  /** @param {Tally} player */
  const row = ({ name, wins, draws, losses, average, best_play: best }) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h("a", { href: addressOfPlayer(name) }, name),
        best && h("span", { class: "record-best muted small" }, t("page_games.best", best)),
      ),
      figures("td", [wins, draws, losses, ...(average == null ? [] : [number(Math.round(average))])]),
    );
  return h(
    "table",
    { class: "data" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("th", null, t("page_games.player")),
        figures("th", [
          t("page_games.won"),
          t("page_games.drawn"),
          t("page_games.lost"),
          ...(hasAverages ? [t("page_games.average")] : []),
        ]),
      ),
    ),
    h("tbody", null, players.map(row)),
  );
}

export function gamesScreen() {
  let offset = Number(history.state?.offset ?? 0); // so that Back from a game returns to its page
  const lists = region(h("div", { class: "history" }), draw);

  const reload = newestOnly(() => api.get("/api/games", { offset, limit: GAMES_PER_PAGE }), show);

  /** @param {PastGames} found */
  function show(found) {
    if (offset && !found.games.length) turnPage(-1);
    else lists.update(found);
  }

  /** @param {number} step */
  function turnPage(step) {
    offset += step * GAMES_PER_PAGE;
    history.replaceState({ offset }, "");
    attempt(reload);
  }

  /** @param {PastGames} found */
  function draw({ count, games, players }) {
    const pager = h(
      "div",
      { class: "spread" },
      button(t("page_games.newer"), () => turnPage(-1), "compact", { disabled: offset === 0 }),
      button(t("page_games.older"), () => turnPage(1), "compact", {
        disabled: offset + games.length >= count,
      }),
    );
    return [
      h(
        "section",
        { class: "card stack" },
        h("h2", null, count ? t("page_games.count", { count }) : t("page_games.none")),
        !count && h("p", { class: "muted" }, t("page_games.none_help")),
        h(
          "ul",
          { class: "plain-list" },
          games.map((game) => gameRow(game, reload)),
        ),
        count > GAMES_PER_PAGE && pager,
      ),
      players.length > 0 &&
        h("section", { class: "card stack" }, h("h2", null, t("page_games.records")), recordsTable(players)),
    ];
  }

  const tools = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "#/paper" }, icon("pencil"), t("page_after.title")),
    h("a", { class: "button", href: "#/recording" }, icon("camera"), t("page_upload.title")),
    button([icon("upload"), t("page_games.import")], () => attempt(() => openImportDialog(reload))),
    h("a", { class: "button primary", href: "#/new" }, icon("plus"), t("page_common.new_game")),
  );
  const element = h(
    "div",
    { class: "page stack roomy" },
    h("div", { class: "spread" }, h("h1", null, t("page_games.title")), tools),
    lists.element,
    roomLink(),
  );
  return { element, update: () => attempt(reload) };
}
