// What just happened: the pending play, or the last thing said, with the taps that go with it.
import { openChallengeCard } from "../disputes/challenge.js";
import { button, h } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { region } from "../lib/region.js";
import { command } from "../server/commands.js";
import { currentGame } from "../server/store.js";
import { wordScores } from "../turns/arithmetic.js";
import { openPendingDialog, openTurnDialog } from "../turns/details.js";

const OPENING = "Lay the first word on your board, or tap a square here to type it.";

function reassignButtons(reassign) {
  const give = (player) => command(`turns/${reassign.turn}/player`, { player });
  return reassign?.players.map(({ player, label }) => button(label, () => give(player), "compact"));
}

function summary(text, play, score, seat) {
  return h(
    "div",
    { class: "latest-summary", "data-player": seat },
    h("div", null, h("p", { class: "latest-text" }, text), play && h("p", { class: "muted small" }, wordScores(play))),
    play && h("p", { class: "latest-score", "aria-hidden": true }, signed(score)),
  );
}

function draw({ challenge, pending, text, turn, reassign, canConfirm }) {
  if (challenge) return openChallengeCard(challenge);
  const score = pending?.score ?? turn?.score;
  const explain = () => (pending ? openPendingDialog(pending) : openTurnDialog(currentGame(), turn));
  return [
    pending ? summary(pending.text, pending, score, pending.player) : summary(text, turn?.play, score, turn?.player),
    h(
      "div",
      { class: "row latest-taps" },
      pending && canConfirm && button([icon("check"), "Make it final"], () => command("confirm"), "primary compact"),
      reassignButtons(reassign),
      score != null && button(pending ? "How?" : `How is that ${score}?`, explain, "quiet compact", { "data-key": "how" }),
    ),
  ];
}

export function latestCard() {
  const card = region(h("section", { class: "card latest", "aria-label": "Latest" }), draw);

  function update({ challenge, pending, announcement, turns, actions }) {
    const last = turns.at(-1);
    card.element.classList.toggle("is-pending", Boolean(pending));
    card.update({
      challenge,
      pending,
      text: announcement?.text ?? last?.text ?? OPENING,
      turn: last?.kind === "play" ? last : null,
      reassign: actions.reassign,
      canConfirm: actions.confirm,
    });
  }

  return { element: card.element, update };
}
