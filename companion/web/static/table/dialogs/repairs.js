// For when the sheet and the real table have parted: typed totals, the board as it is, lost tiles.
import { openGameDialog } from "../../common/game/following.js";
import { command } from "../../common/server/commands.js";
import { t } from "../../common/text.js";
import { h } from "../../common/ui/dom.js";
import { field, form, lettersInput, numberInput, select, submitButton } from "../../common/ui/forms.js";

/**
 * A box that nobody has typed in follows the game, as a browser does with an input's default value.
 * @param {Game} opened
 * @param {{title: string, explanation: string, name: "totals" | "take-board", submit: string}} kind
 */
function openTotalsForm(opened, { title, explanation, name, submit }) {
  /** @type {HTMLInputElement[]} */
  const boxes = [];
  /** @type {number | undefined} */
  let chosenSeat;

  /** @param {Player} player @param {number} seat */
  function totalField(player, seat) {
    const box = (boxes[seat] ??= numberInput(player.score));
    box.defaultValue = String(player.score);
    return field(t("page_table.total_of", { name: player.name }), box);
  }

  openGameDialog(opened, {
    about: ({ actions, players, to_move: onTurn, tiles_seen: seen }) =>
      (name === "totals" ? actions.totals : actions.take_board) && {
        players,
        onTurn,
        // Taking the board scores nothing, so a play that is laid meanwhile must not go unnoticed.
        laid: Math.max(0, (seen ?? 0) - (opened.tiles_seen ?? Infinity)),
      },
    title: () => title,
    draw({ players, onTurn, laid }) {
      const seats = players.flatMap((player, value) => (player.left ? [] : [{ value, label: player.name }]));
      const totals = () => players.map((_, seat) => boxes[seat].valueAsNumber);
      return form(
        () => command(name, { totals: totals(), to_move: chosenSeat ?? onTurn }),
        h("p", { class: "muted" }, explanation),
        h("div", { class: "field-pair" }, players.map(totalField)),
        field(
          t("page_table.whose_turn"),
          select(seats, chosenSeat ?? onTurn, (seat) => (chosenSeat = seat), { "data-key": "turn" }),
        ),
        laid > 0 &&
          h("p", { class: "notice warn", role: "alert" }, t("page_house.laid_meanwhile", { count: laid })),
        submitButton(submit),
      );
    },
  });
}

/** @param {Game} game */
export const openTotalsDialog = (game) =>
  openTotalsForm(game, {
    title: t("page_table.totals_so_far"),
    explanation: t("page_table.totals_help"),
    name: "totals",
    submit: t("page_table.use_totals"),
  });

/** @param {Game} game */
export const openTakeBoardDialog = (game) =>
  openTotalsForm(game, {
    title: t("page_table.take_board_title"),
    explanation: t("page_table.take_board_help"),
    name: "take-board",
    submit: t("page_table.take_board"),
  });

/** @param {Game} game */
export const openGoOnDialog = (game) =>
  openTotalsForm(game, {
    title: t("page_house.go_on"),
    explanation: t("page_house.go_on_help"),
    name: "take-board",
    submit: t("page_table.use_totals"),
  });

/** @param {Game} opened */
export function openMissingTilesDialog(opened) {
  const tiles = lettersInput({ autofocus: true });
  openGameDialog(opened, {
    about: (game) => game.missing,
    title: () => t("page_table.missing_title"),
    draw(missing) {
      tiles.defaultValue = missing.join("");
      return form(
        () => command("missing", { tiles: tiles.value }),
        h("p", { class: "muted" }, t("page_table.missing_help")),
        field(t("page_table.missing_field"), tiles),
        submitButton(t("page_table.save")),
      );
    },
  });
}
