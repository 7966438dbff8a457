// Chooses the screen from the address and the state, and keeps it up to date.
import { currentState, subscribe } from "../common/server/store.js";
import { t } from "../common/text.js";
import { closeDialog } from "../common/ui/dialog.js";
import { byId, fill, sure } from "../common/ui/dom.js";
import { settle } from "../common/ui/taps.js";
import { playerScreen } from "../games/player.js";
import { gamesScreen } from "../games/screen.js";
import { finishedScreen, pastGameScreen } from "../review/screen.js";
import { rulesScreen } from "../rules/screen.js";
import { paperScreen } from "../start/paper.js";
import { recordingScreen } from "../start/recording.js";
import { startScreen } from "../start/screen.js";
import { welcomeScreen } from "../start/welcome.js";
import { openEndingDialog } from "../table/dialogs/ending.js";
import { openSquareDialog } from "../table/dialogs/square.js";
import { tableScreen } from "../table/screen.js";

const TABLE_NAME = sure(document.querySelector('[data-section="table"]')).textContent; // at a club, the board's
/** @type {Record<string, string>} */
const TITLES = { rules: t("page_common.rules"), games: t("page_games.title") };
const REPAIRS = { end: openEndingDialog, square: openSquareDialog }; // the table's dialogs serve past games too

/**
 * @param {string} hash @param {Game | null} game @param {boolean} firstStart
 * @returns {{key: string, section: string, create: () => PageScreen}}
 */
function routeTo(hash, game, firstStart) {
  const [, name, id] = hash.split("/");
  if (name === "rules") return { key: hash, section: "rules", create: () => rulesScreen(id) };
  if (name === "games" && id)
    return { key: hash, section: "games", create: () => pastGameScreen(id, REPAIRS) };
  if (name === "games") return { key: "games", section: "games", create: gamesScreen };
  if (name === "player")
    return {
      key: hash,
      section: "games",
      create: () => playerScreen(new URLSearchParams(id).get("name") ?? ""),
    };
  if (name === "paper") return { key: "paper", section: "games", create: paperScreen };
  if (name === "recording") return { key: "recording", section: "games", create: recordingScreen };
  if (name !== "new" && firstStart) return { key: "welcome", section: "table", create: welcomeScreen };
  if (name === "new" || !game) return { key: "start", section: "table", create: startScreen };
  const create = () => (game.over ? finishedScreen(game, REPAIRS) : tableScreen(game));
  return { key: `${game.id} ${game.over}`, section: "table", create };
}

/** @param {string} section */
function markSection(section) {
  const screen = TITLES[section] ?? TABLE_NAME;
  document.title = t("page_common.window_title", { screen });
  for (const link of document.querySelectorAll(".site-nav a")) {
    if (link.getAttribute("data-section") === section) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/** From a past game, Rules leads to that game's. */
function pointRulesLink() {
  const [, name, id] = location.hash.split("/");
  const link = document.querySelector('[data-section="rules"]');
  const whose = name === "new" ? name : name in TITLES && id;
  if (link instanceof HTMLAnchorElement) link.hash = whose ? `#/rules/${whose}` : "#/rules";
}

/** @param {HTMLElement} outlet */
export function startRouter(outlet) {
  /** @type {{key: string, screen: PageScreen} | null} */
  let shown = null;
  let firstStart = "firstStart" in outlet.dataset;

  function show() {
    const state = currentState();
    if (!state) return;
    if (state.game) firstStart = false;
    const route = routeTo(location.hash, state.game, firstStart);
    if (route.key !== shown?.key) {
      if (shown) {
        shown.screen.destroy?.();
        closeDialog();
        byId("main").focus({ preventScroll: true });
        scrollTo(0, 0);
      }
      shown = { key: route.key, screen: route.create() };
      fill(outlet, shown.screen.element);
      markSection(route.section);
      pointRulesLink();
    }
    shown.screen.update?.(state);
  }

  subscribe((state, previous) => {
    const startedElsewhere = previous && state.game && state.game.id !== previous.game?.id;
    if (startedElsewhere && location.hash === "#/new") history.replaceState(null, "", "#/");
    const before = shown;
    show();
    if (before && shown !== before) settle(outlet);
  });
  addEventListener("hashchange", show);
}
