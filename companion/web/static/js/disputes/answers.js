// Buttons for the answers that the server offers to a question or a challenge.
import { button } from "../lib/dom.js";
import { attempt } from "../lib/http.js";
import { send } from "../server/commands.js";

export const answerButtons = (answers) =>
  answers.map(({ label, url, body }) => button(label, () => attempt(() => send(url, body)), "compact"));
