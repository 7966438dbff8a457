// The game as files. What a format cannot hold is said beside its download, and nowhere else.
import { openFootageDialog } from "../common/camera/footage.js";
import { openLogDialog } from "../common/game/details.js";
import { openGameDialog } from "../common/game/following.js";
import { addressOf, api, attempt, newestOnly } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, fill, h } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";

const FORMATS = /** @type {const} */ ([
  { extension: "gcg", use: t("page_review.for_gcg") },
  { extension: "csv", use: t("page_review.for_csv") },
  { extension: "json", use: t("page_review.for_json") },
]);

/** @param {Game} opened */
function openDownloadsDialog(opened) {
  const list = h("ul", { class: "plain-list downloads" });
  const game = { game_id: opened.id };

  /** @param {Answer<"get", "/api/games/{game_id}/export-notes">} notes */
  function show(notes) {
    const entries = FORMATS.map(({ extension, use }) => {
      const href = addressOf("/api/games/{game_id}/export.{extension}", { ...game, extension });
      return h(
        "li",
        null,
        h("a", { class: "button", href, download: true }, icon("download"), extension.toUpperCase()),
        h("p", { class: "small" }, use),
        notes[extension].map((note) => h("p", { class: "muted small" }, note)),
      );
    });
    fill(list, entries);
  }

  const load = newestOnly(() => api.get("/api/games/{game_id}/export-notes", game), show);
  openGameDialog(opened, {
    style: "steady",
    about: ({ revision }) => ({ revision }),
    title: () => t("page_review.downloads"),
    draw() {
      attempt(load);
      return list;
    },
  });
}

/** @param {() => Game} shownGame */
export const downloadsCard = (shownGame) =>
  h(
    "section",
    { class: "card row downloads-card" },
    button(t("page_after.print"), () => print()),
    button([icon("download"), t("page_review.downloads")], () => openDownloadsDialog(shownGame())),
    button(t("page_game.log"), () => openLogDialog(shownGame()), "quiet compact"),
    shownGame().current && button(t("page_upload.save_footage"), openFootageDialog, "quiet compact"),
  );
