// The move finder during a game, for a table that turned hints on before it began.
import { asDraft, createBoard } from "../../common/board/board.js";
import { nameOnTurn, openGameDialog } from "../../common/game/following.js";
import { studyPanel } from "../../common/game/study-panel.js";
import { send } from "../../common/server/commands.js";
import { attempt } from "../../common/server/http.js";
import { currentGame } from "../../common/server/store.js";
import { t } from "../../common/text.js";
import { button, h } from "../../common/ui/dom.js";
import { tilesOnBoard } from "../tiles.js";

/** @param {Game} opened */
export function openHintDialog(opened) {
  const board = createBoard({ premiums: opened.premiums, label: t("page_table.hint_board") });
  /** @param {PlacedTile[] | null} suggested */
  const showTiles = (suggested) =>
    board.show({ tiles: [...tilesOnBoard(currentGame() ?? opened), ...asDraft(suggested ?? [])] });
  const study = studyPanel({ gameId: opened.id, showTiles });

  // The finder reads the score sheet, where a pending play is not yet.
  const finalFirst = (/** @type {boolean} */ mayConfirm) =>
    h(
      "div",
      { class: "stack" },
      h("p", { class: "notice" }, t("page_table.hint_waits")),
      mayConfirm &&
        button(t("page_table.make_final"), () => attempt(() => send("/api/game/confirm")), "primary"),
    );

  openGameDialog(opened, {
    style: "wide steady",
    about: (game) =>
      game.actions.hints && {
        name: nameOnTurn(game),
        lines: game.turns.length,
        pending: game.pending?.tiles,
        mayConfirm: game.actions.confirm,
        searched: [game.rows, game.word_list],
      },
    title: ({ name }) => t("page_table.hint_for", { name }),
    draw({ lines, pending, mayConfirm }) {
      if (pending) showTiles(null);
      else study.followGame(lines);
      return h(
        "div",
        { class: "turn-evidence" },
        board.element,
        pending ? finalFirst(mayConfirm) : study.element,
      );
    },
  });
}
