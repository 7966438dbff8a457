// Ends the game by handing the unseen tiles out to the players.
import { UNNAMED_BLANK, tileKey, tileName, withPoints } from "../../common/board/tiles.js";
import { correct, latest, openGameDialog } from "../../common/game/following.js";
import { adjustmentList } from "../../common/game/totals.js";
import { send } from "../../common/server/commands.js";
import { api, attempt, messageOf, newestOnly } from "../../common/server/http.js";
import { currentGame } from "../../common/server/store.js";
import { t } from "../../common/text.js";
import { button, classes, fill, h } from "../../common/ui/dom.js";
import { field, select } from "../../common/ui/forms.js";

/**
 * A tile that was handed out leaves a gap, so the others stay under the finger.
 * @param {Game} game @param {string[]} handedOut @param {(tile: string) => void} give
 */
function unseenKeys(game, handedOut, give) {
  const gaps = [...handedOut];
  return game.unseen.map((tile, index) => {
    const gone = gaps.includes(tile);
    if (gone) gaps.splice(gaps.indexOf(tile), 1);
    return tileKey(withPoints(game, tile), give, { disabled: gone, "data-key": `unseen ${index}` });
  });
}

/** @param {Game} game @param {(tile: string) => void} give */
const anyTileKeys = (game, give) =>
  [...game.alphabet.filter(({ tile, blank }) => tile !== blank), { tile: UNNAMED_BLANK }].map((tile) =>
    tileKey(tile, give),
  );

/** @param {Result} result @returns {Child} */
const drawOutcome = (result) => [
  result.adjustments.length > 0 && adjustmentList(result),
  h("strong", null, result.text),
  result.warnings.map((warning) => h("p", { class: "notice warn" }, warning)),
];

/** @param {Game} game */
function playLeftCheck({ id }) {
  const answer = h("p", { class: "notice", role: "status" });
  const ask = async () =>
    fill(answer, (await api.get("/api/study/games/{game_id}/play-left", { game_id: id })).sentence);
  return [answer, button(t("page_table.any_play_left"), () => attempt(ask), "quiet")];
}

/**
 * The server refuses an ending that comes out otherwise.
 * @param {Result} result
 */
export const asShown = ({ totals, winners }) => ({ shown: { totals, winners } });

/**
 * The server starts the clock again at the next turn, should this page never say so.
 * @param {Game} opened @param {HTMLDialogElement | null} dialog
 */
async function stopClockUntilClosed(opened, dialog) {
  if (!opened.current || (opened.clock?.running == null && !opened.turn_timer?.running)) return;
  /** @param {boolean} running */
  const set = (running) => send("/api/game/clock", { running, hold: true }).catch(() => {});
  const stopped = set(false);
  const goesOn = () => currentGame()?.id === opened.id && !currentGame()?.over;
  dialog?.addEventListener("close", () => stopped.then(() => (goesOn() ? set(true) : undefined)));
  await stopped;
}

/** @param {Game} opened */
function openResignDialog(opened) {
  openGameDialog(opened, {
    about: ({ actions, players }) => actions.end && players.map(({ name, left }) => ({ name, left })),
    title: () => t("page_ending.give_up"),
    draw: (players) => [
      h("p", null, t("page_ending.give_up_help")),
      players.map(
        ({ name, left }, player) =>
          !left &&
          h(
            "div",
            { class: "choices" },
            button(t("page_ending.resigns", { name }), () => correct(opened, "resign", { player })),
            button(t("page_ending.forfeits", { name }), () =>
              correct(opened, "resign", { player, forfeit: true }),
            ),
          ),
      ),
    ],
  });
}

/** @param {Game} opened */
export function openEndingDialog(opened) {
  let game = opened;
  let isEdited = false; // until then, the racks follow those that the server works out
  /** @type {string[][]} */
  let racks = [];
  /** @type {number | null} */
  let wentOut = null;
  let anyTile = false;
  let receiver = 0;
  /** @param {number} seat */
  const hasRoom = (seat) => seat !== wentOut && racks[seat].length < game.players[seat].rack_size;
  const firstWithRoom = () => game.players.findIndex((_, seat) => hasRoom(seat));
  const playing = () => [...game.players.keys()].filter((seat) => !game.players[seat].left);
  const firstNotOut = () => playing().find((seat) => seat !== wentOut) ?? playing()[0];

  function follow() {
    game = latest(opened);
    racks = game.players.map((_, seat) => [...((isEdited ? racks : game.ending?.racks)?.[seat] ?? [])]);
    if (!isEdited) {
      wentOut = game.ending?.went_out ?? null;
      anyTile = game.bag > 0; // with tiles still in the bag, the unseen ones are too many to lay out
    }
    if (!isEdited || !playing().includes(receiver))
      receiver = firstWithRoom() >= 0 ? firstWithRoom() : firstNotOut();
    render();
  }

  const editor = h("div", { class: "stack" });
  const outcome = h("div", { class: "notice stack", role: "status" });
  const body = () => ({ racks, went_out: wentOut, nobody_out: wentOut === null });
  /** @type {Result | null} */
  let shown = null;
  const endButton = button(t("page_table.end_game"), end, "primary large");
  const ask = newestOnly(
    () => api.post("/api/games/{game_id}/end-preview", { game_id: opened.id, ...body() }).catch(messageOf),
    (answer) => {
      shown = typeof answer === "string" ? null : answer;
      fill(outcome, typeof answer === "string" ? answer : drawOutcome(answer));
      endButton.disabled = !shown;
      endButton.classList.toggle("primary", !shown?.warnings.length);
    },
  );

  function preview() {
    endButton.disabled = true; // until the result on screen is the one for these racks
    ask();
  }

  async function end() {
    if (shown) await correct(opened, "end", { ...body(), ...asShown(shown) });
    if (endButton.isConnected) preview();
  }

  /** @param {() => unknown} change */
  function edit(change) {
    isEdited = true;
    change();
    render();
  }

  /** @param {string} tile */
  const give = (tile) =>
    edit(() => {
      racks[receiver].push(tile);
      if (!hasRoom(receiver) && firstWithRoom() >= 0) receiver = firstWithRoom();
    });

  /** @param {number | null} seat */
  const setWentOut = (seat) =>
    edit(() => {
      wentOut = seat;
      if (seat !== null) racks[seat] = [];
      if (receiver === seat) receiver = firstNotOut();
    });

  /** @param {Player} player @param {number} seat */
  function rackRow({ name }, seat) {
    /** @param {string} tile @param {number} index */
    const held = (tile, index) =>
      tileKey(withPoints(game, tile), () => edit(() => racks[seat].splice(index, 1)), {
        "aria-label": t("page_table.take_from", { tile: tileName(tile), name }),
      });
    return h(
      "div",
      { class: classes("rack-row", seat === receiver && "receiving") },
      button(name, () => edit(() => (receiver = seat)), "compact", { "aria-pressed": seat === receiver }),
      h("div", { class: "tile-keys" }, racks[seat].map(held)),
    );
  }

  function render() {
    const seats = [
      { value: null, label: t("page_table.nobody") },
      ...playing().map((seat) => ({ value: seat, label: game.players[seat].name })),
    ];
    const pool = anyTile ? anyTileKeys(game, give) : unseenKeys(game, racks.flat(), give);
    fill(
      editor,
      field(t("page_table.who_went_out"), select(seats, wentOut, setWentOut, { "data-key": "went-out" })),
      playing().map((seat) => seat !== wentOut && rackRow(game.players[seat], seat)),
      receiver !== wentOut && [
        h("h3", null, t("page_table.tiles_left", { name: game.players[receiver].name })),
        h("div", { class: "tile-keys", role: "group", "aria-label": t("page_table.hand_out") }, pool),
      ],
      !anyTile &&
        h(
          "div",
          { class: "row flush" },
          button(t("page_table.other_tile"), () => edit(() => (anyTile = true)), "quiet compact"),
        ),
    );
    preview();
  }

  openGameDialog(opened, {
    style: "steady",
    about: ({ actions, players, unseen, ending, pending, word_list: list }) =>
      actions.end && [players, unseen, ending?.racks, ending?.counts_racks, pending?.score, list],
    title: () => t("page_table.end_game"),
    draw() {
      follow();
      return [
        game.ending?.counts_racks === false ? h("p", null, t("page_ending.no_racks")) : editor,
        outcome,
        endButton,
        playing().length > 1 && button(t("page_ending.give_up"), () => openResignDialog(game), "quiet"),
        game.word_list && (game.ending || game.bag === 0) && playLeftCheck(game),
      ];
    },
  });
  stopClockUntilClosed(opened, outcome.closest("dialog")).then(() => outcome.isConnected && preview());
}
