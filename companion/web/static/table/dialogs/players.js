// A player joins late, leaves early or comes back.
import { openGameDialog } from "../../common/game/following.js";
import { command } from "../../common/server/commands.js";
import { t } from "../../common/text.js";
import { button, h } from "../../common/ui/dom.js";
import { field, form, numberInput, submitButton } from "../../common/ui/forms.js";

function joinForm() {
  const name = h("input", { type: "text", required: true, autocomplete: "off", autocapitalize: "words" });
  const score = numberInput(0, { min: 0 });
  return form(
    () => command("join", { name: name.value, score: score.valueAsNumber }),
    field(t("page_house.name"), name),
    field(t("page_house.starting_score"), score),
    h("p", { class: "muted small" }, t("page_house.join_help")),
    submitButton(t("page_house.join")),
  );
}

/** @param {Game} opened */
export function openPlayersDialog(opened) {
  const joining = joinForm();
  openGameDialog(opened, {
    about: ({ players, actions: { end, join, leave }, bag }) =>
      end && { players: players.map(({ name, left }) => ({ name, left })), join, leave, rejoin: bag > 0 },
    title: () => t("page_house.players"),
    draw: ({ players, join, leave, rejoin }) => [
      join && joining,
      h(
        "div",
        { class: "row" },
        players.map(({ name, left }, player) =>
          left
            ? rejoin && button(t("page_house.rejoins", { name }), () => command("join", { name }), "compact")
            : leave &&
              button(t("page_house.leaves", { name }), () => command("leave", { player }), "compact"),
        ),
      ),
      leave && h("p", { class: "muted small" }, t("page_house.leave_help")),
    ],
  });
}
