// The choices for the next game, which the welcome, the start screen and a recording all share.
import { nextGame } from "../common/game/chosen.js";
import { putOnTable, send } from "../common/server/commands.js";
import { api, poll } from "../common/server/http.js";
import { t } from "../common/text.js";
import { toast } from "../common/ui/notices.js";
import { languageChooser } from "./language.js";
import { playerList } from "./players.js";
import { rulesChooser } from "./settings.js";
import { typedSetup } from "./typed.js";

const OPTIONS_MS = 3000; // how soon a list or rules that were added on another device are offered

/**
 * Calls `onReady` with the form's parts, and keeps them in step with the server until `destroy` is called.
 * @param {(setup: Setup) => void} onReady
 */
export function followSetup(onReady, { hasDraw = true } = {}) {
  const stop = new AbortController();
  /** @type {Setup | undefined} */
  let setup;

  /** @param {Options} options */
  function show(options) {
    if (setup) return setup.update(options);
    setup = createSetup(options, refresh, hasDraw);
    nextGame.read = setup.chosen;
    onReady(setup);
  }

  const refresh = poll(
    (signal) => api.get("/api/options", {}, { signal }),
    OPTIONS_MS,
    show,
    (error) => setup || toast(error.message), // later, the page's banner says so
    stop.signal,
  );
  return { destroy: () => stop.abort() };
}

/** @typedef {ReturnType<typeof createSetup>} Setup */

/** @param {Options} options @param {() => Promise<void>} refresh @param {boolean} hasDraw */
function createSetup(options, refresh, hasDraw) {
  const language = languageChooser(options, refresh);
  const rules = rulesChooser(options, refresh);
  const players = playerList(options, hasDraw ? () => language.chosen().tiles : null);
  const chosen = () => ({ ...players.chosen(), ...language.chosen(), ...rules.chosen() });
  const start = () =>
    putOnTable(
      (replace) => send("/api/games", { ...chosen(), replace }).then(typedSetup.forget),
      t("page_start.start"),
    );
  return {
    players: players.element,
    language: language.element,
    rules: rules.element,
    chosen,
    start,
    update: (/** @type {Options} */ next) => [language, rules, players].forEach((part) => part.update(next)),
  };
}
