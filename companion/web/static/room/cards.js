// One card for each board.
import { number, t } from "../common/text.js";
import { button, classes, h, region } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { openBoardDialog } from "./board-dialogs.js";

/** @type {Record<string, string>} */
const TONES = { good: "ok", busy: "warn", bad: "danger" };

/** @param {PublicGame["players"][number]} player @param {number} seat */
const playerLine = ({ name, score, on_turn: onTurn }, seat) =>
  h(
    "li",
    { class: classes(onTurn && "on-turn"), "data-player": seat },
    h("span", { class: "room-name" }, name),
    h("span", { class: "room-score number" }, number(score)),
  );

/** @param {RoomBoard} board @param {() => unknown} refresh */
function drawCard(board, refresh) {
  const { name, url, game, camera, needs } = board;
  const latest = game ? (game.latest ?? t("page_room.no_play")) : t("page_room.no_game");
  return h(
    "div",
    { class: classes("card room-card", needs.length > 0 && "needy", game?.over && "over") },
    h(
      "div",
      { class: "room-card-head" },
      h("h2", null, h("a", { href: url, "data-key": "open" }, name)),
      camera.tone in TONES &&
        h("span", { class: `pill ${TONES[camera.tone]}`, title: camera.label }, camera.label),
      button(icon("more"), () => openBoardDialog(board, refresh), "quiet icon-only compact", {
        "aria-label": t("page_room.manage", { board: name }),
        "data-key": "manage",
      }),
    ),
    game && h("ul", { class: "plain-list room-players" }, game.players.map(playerLine)),
    needs.length
      ? needs.map((need) => h("p", { class: "room-need small" }, icon("flag"), need))
      : h("p", { class: "muted small" }, latest),
  );
}

/**
 * A card is redrawn only when its own board changes, so news from one never takes a click from another.
 * @param {() => unknown} refresh
 */
export function boardCards(refresh) {
  const element = h("ul", { class: "plain-list room-boards", "aria-label": t("page_room.boards") });
  /** @type {Map<string, {element: HTMLElement, update: (board: RoomBoard) => unknown}>} */
  const cards = new Map();

  /** @param {RoomBoard[]} boards */
  function update(boards) {
    for (const [id, card] of cards) {
      if (boards.some((board) => board.id === id)) continue;
      card.element.remove();
      cards.delete(id);
    }
    for (const board of boards) {
      if (!cards.has(board.id)) {
        cards.set(
          board.id,
          region(element.appendChild(h("li")), (/** @type {RoomBoard} */ shown) => drawCard(shown, refresh)),
        );
      }
      cards.get(board.id)?.update(board);
    }
  }

  return { element, update };
}
