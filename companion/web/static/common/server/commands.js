// Sends the table's commands, so that a retry, a second tap or a second phone cannot make one happen twice.
import { t } from "../text.js";
import { closingDialog, confirmFirst } from "../ui/dialog.js";
import { clearToast } from "../ui/notices.js";
import { Unreachable, api, attempt, messageOf, pause, randomId, refusalOf, requestAddress } from "./http.js";
import { currentGame, receive } from "./store.js";

const RETRY_MS = 800;
const CONFLICT = 409;

const page = randomId();
/** @type {Map<string, Promise<CommandAnswer>>} */
const onTheirWay = new Map();

/** While this holds, a change to the game is most likely this page's own doing. */
export const isSending = () => onTheirWay.size > 0;

/** @param {string} route @param {object} fields */
async function postOnce(route, fields) {
  const stamped = { request_id: randomId(), page, ...fields };
  const post = () => /** @type {Promise<CommandAnswer>} */ (requestAddress("post", route, stamped));
  const answer = await post().catch(async (error) => {
    // The page may have missed what the game has moved on to.
    if (refusalOf(error)?.status === CONFLICT) await api.get("/api/state").then(receive, () => {});
    if (!(error instanceof Unreachable)) throw error;
    await pause(RETRY_MS);
    return post();
  });
  if (answer.state) receive(answer.state);
  return answer;
}

/**
 * Names the game as the player saw it, since the server refuses a command about a game that has moved on. An
 * impatient second tap waits for the first.
 * @param {string} route @param {object} [fields]
 */
function sendTo(route, fields) {
  clearToast();
  const seen = { game: currentGame()?.id, revision: currentGame()?.revision, ...fields };
  const key = JSON.stringify([route, seen]);
  const sent = onTheirWay.get(key) ?? postOnce(route, seen).finally(() => onTheirWay.delete(key));
  onTheirWay.set(key, sent);
  return sent;
}

/**
 * Resolves to the server's answer, or throws its refusal.
 * @template {Route<"post">} R @param {R} route @param {Given<Fields<"post", R>>} given
 */
export const send = (route, ...[fields]) => sendTo(route, fields ?? {});

/**
 * A command to the game on the table. It closes the dialog that it came from, or shows there why it was
 * refused.
 * @template {CommandName} Name @param {Name} name @param {Given<CommandFields<Name>>} given
 */
export const command = (name, ...[fields]) =>
  attempt(() => closingDialog(() => sendTo(`/api/game/${name}`, fields ?? {})));

/**
 * Gives one of the answers that the server offered.
 * @param {OfferedAnswer} answer
 */
export const giveAnswer = ({ url, body }) => attempt(() => closingDialog(() => sendTo(url, body)));

/**
 * Starts or reopens a game, and shows it. If that would put aside a game in play, it asks first.
 * @param {(replace: boolean) => Promise<unknown>} start @param {string} yes the answer that goes ahead
 */
export async function putOnTable(start, yes) {
  const askedFrom = location.hash;
  /** @param {boolean} replace */
  async function ask(replace) {
    await start(replace);
    if (location.hash === askedFrom) location.hash = "#/";
  }
  try {
    await ask(false);
  } catch (error) {
    if (refusalOf(error)?.code !== "table-in-use") throw error;
    confirmFirst(
      { title: t("page_common.take_over"), text: messageOf(error), yes, no: t("page_common.cancel") },
      () => ask(true),
    );
  }
}
