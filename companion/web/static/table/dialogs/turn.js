// The turns that leave nothing for the camera to see: a pass and an exchange. Each closes once the turn is over.
import { isSameTurn, nameOnTurn, openGameDialog } from "../../common/game/following.js";
import { command } from "../../common/server/commands.js";
import { number, t } from "../../common/text.js";
import { button, h } from "../../common/ui/dom.js";

/** @param {Game} opened */
export function openPassDialog(opened) {
  openGameDialog(opened, {
    about: (game) => isSameTurn(opened, game) && game.actions.pass && { name: nameOnTurn(game) },
    title: () => t("page_table.pass_title"),
    draw: ({ name }) =>
      button(
        t("page_table.passes", { name }),
        () => command("pass", { player: opened.to_move }),
        "primary large",
        { autofocus: true },
      ),
  });
}

/** @param {Game} opened */
export function openExchangeDialog(opened) {
  /** @param {number} count */
  const key = (count) =>
    button(number(count), () => command("exchange", { count, player: opened.to_move }), "", {
      "aria-label": t("page_table.tiles", { count }),
    });
  openGameDialog(opened, {
    about: (game) => isSameTurn(opened, game) && game.actions.exchange,
    title: () => t("page_table.exchange_title", { name: nameOnTurn(opened) }),
    draw: (most) =>
      h(
        "div",
        { class: "count-keys" },
        Array.from({ length: most }, (_, index) => key(index + 1)),
      ),
  });
}
