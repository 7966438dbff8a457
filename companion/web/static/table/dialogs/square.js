// Fixes one square: its photo, then the likeliest tiles, then all of them. It also names blanks.
import { squareName } from "../../common/board/board.js";
import { squarePhoto } from "../../common/board/photo.js";
import {
  UNNAMED_BLANK,
  asBlanks,
  isBlank,
  tileElement,
  tileKeys,
  withPoints,
} from "../../common/board/tiles.js";
import { correct, latest, openGameDialog } from "../../common/game/following.js";
import { command } from "../../common/server/commands.js";
import { t } from "../../common/text.js";
import { button, fill, h } from "../../common/ui/dom.js";
import { tileAt } from "../tiles.js";

const LIKELIEST_SHOWN = 4;

/**
 * It closes when a tile comes to the square or leaves it.
 * @param {Game} opened @param {number} row @param {number} col
 */
export function openSquareDialog(opened, row, col) {
  const wasEmpty = !tileAt(opened, row, col);
  openGameDialog(opened, {
    about(game) {
      const tile = tileAt(game, row, col)?.tile;
      return !tile === wasEmpty && [tile, game.actions.swap_blank];
    },
    title: () => t("page_table.square_title", { square: squareName(row, col) }),
    draw: () => squareEditor(latest(opened), row, col),
  });
}

/** @param {Game} game @param {number} row @param {number} col */
function squareEditor(game, row, col) {
  const cell = tileAt(game, row, col);
  const photo = cell ? cell.photo : game.turns.findLast((turn) => turn.photo)?.photo;
  const body = h("div", { class: "stack" });
  /** @param {string | null} tile */
  const set = (tile) => correct(game, "square", { row, col, tile });

  function likeliest() {
    const tiles = (cell?.likeliest ?? []).filter((tile) => tile !== cell?.tile).slice(0, LIKELIEST_SHOWN);
    /** @param {string} tile */
    const pick = (tile) => (tile === UNNAMED_BLANK ? show(true) : set(tile));
    const keys = tileKeys(
      t("page_table.likeliest_tiles"),
      tiles.map((tile) => withPoints(game, tile)),
      pick,
    );
    return tiles.length > 0 && [h("h3", { class: "eyebrow" }, t("page_table.likeliest")), keys];
  }

  /** @param {string} letter */
  const swap = (letter) => command("swap-blank", { row, col, letter });

  function askWhichTile() {
    fill(
      body,
      h("h3", null, t("page_house.swap_which")),
      tileKeys(t("page_table.all_letters"), game.alphabet, swap),
    );
  }

  function swapButton() {
    if (!game.actions.swap_blank || !cell || !isBlank(cell.tile)) return null;
    if (cell.tile === UNNAMED_BLANK) return button(t("page_house.swap"), askWhichTile, "primary");
    const letter = cell.tile.toUpperCase();
    return button(t("page_house.swap_for", { letter }), () => swap(letter), "primary");
  }

  /** @param {boolean} blank */
  function show(blank) {
    const asRecorded = cell &&
      cell.tile !== UNNAMED_BLANK && [
        h("h3", { class: "eyebrow" }, t("page_table.on_sheet")),
        tileElement(cell.tile, cell.points),
      ];
    fill(
      body,
      h(
        "div",
        { class: "square-evidence" },
        photo && squarePhoto(photo, row, col),
        h("div", { class: "square-guesses" }, asRecorded, !blank && likeliest()),
      ),
      swapButton(),
      h("h3", null, blank ? t("page_table.which_blank") : t("page_table.which_tile")),
      tileKeys(t("page_table.all_letters"), blank ? asBlanks(game.alphabet) : game.alphabet, set),
      h(
        "div",
        { class: "choices" },
        button(blank ? t("page_table.not_blank") : t("page_table.is_blank"), () => show(!blank), "", {
          "data-key": "blank",
        }),
        cell && button(t("page_table.no_tile"), () => set(null)),
      ),
    );
  }

  show(cell !== undefined && isBlank(cell.tile));
  return body;
}
