// The one way to open a dialog about a game, so that none goes stale when the camera or another device plays on.
import { giveAnswer, isSending } from "../server/commands.js";
import { currentGame, subscribe } from "../server/store.js";
import { t } from "../text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { byId, fill, redraw } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { settle } from "../ui/taps.js";

/** @typedef {Route<"post"> extends infer R ? (R extends `/api/games/{game_id}/${infer Name}` ? Name : never) : never} ChangeName */

/**
 * Pending or final is all one to a player, and so is a pass that the camera only inferred.
 * @param {Game} game
 */
const turnsTaken = ({ turns, pending }) => turns.filter((turn) => !turn.assumed).length + (pending ? 1 : 0);

/**
 * For a dialog about one player's turn.
 * @param {Game} then @param {Game} now
 */
export const isSameTurn = (then, now) => then.to_move === now.to_move && turnsTaken(then) === turnsTaken(now);

/** @param {Game} game */
export const nameOnTurn = (game) => game.players[game.to_move].name;

/**
 * The game as it stands, if it is on the table. A past one is as it was shown.
 * @param {Game} opened
 */
export function latest(opened) {
  const game = currentGame();
  return game?.id === opened.id ? game : opened;
}

/** No event stream tells of a past game, so this page's own changes to one are announced here. */
export const pastGames = new EventTarget();

/**
 * As `command`, for a game on the table or a past one.
 * @template {ChangeName} Name @param {Game} game @param {Name} name
 * @param {Given<Omit<Fields<"post", `/api/games/{game_id}/${Name}`>, "game_id">>} given
 */
export async function correct(game, name, ...[fields]) {
  const body = { game_id: game.id, revision: latest(game).revision, ...fields };
  const answer = await giveAnswer({ label: name, url: `/api/games/{game_id}/${name}`, body });
  if (game.id !== currentGame()?.id) pastGames.dispatchEvent(new Event("change"));
  return answer;
}

/** @param {Game | null} game @param {string} [lead] */
const newsOf = (game, lead) => [lead, game?.announcement?.text].filter(Boolean).join(" ");

/**
 * `about` picks out all that the dialog shows or acts on. Whenever that changes, the dialog is drawn again
 * and says what happened, and it takes no tap until there has been time to see so. Once `about` gives
 * nothing, the dialog closes and says why. Make boxes to type in outside `draw`, and they keep their text and
 * their focus.
 * @template Facts @param {Game} opened @param {GameDialog<Facts>} dialog
 */
export function openGameDialog(opened, { about, title, draw, style }) {
  const first = about(opened);
  if (!first) return toast(newsOf(opened, t("page_game.moved_on")));
  let drawn = JSON.stringify(first);
  let announced = opened.announcement?.id;
  const { element, heading, body } = openDialog(title(first), draw(first));
  if (style) element.classList.add(...style.split(" "));
  if (opened.id !== currentGame()?.id) return; // a stale change to a past game is refused instead

  /** @param {State} state */
  function follow({ game }) {
    if (!element.open) return;
    const facts = game?.id === opened.id && about(game);
    const isNews = !isSending() && game?.announcement?.id !== announced;
    announced = game?.announcement?.id;
    if (!facts) {
      closeDialog();
      settle(byId("main"));
      if (!isSending()) toast(newsOf(isNews ? game : null, t("page_game.moved_on")));
    } else if (JSON.stringify(facts) !== drawn) {
      drawn = JSON.stringify(facts);
      fill(heading, title(facts));
      redraw(body, () => draw(facts));
      if (!element.contains(document.activeElement)) heading.focus();
      if (!isSending()) settle(element);
      if (isNews) toast(newsOf(game));
    }
  }

  element.addEventListener("close", subscribe(follow));
}
