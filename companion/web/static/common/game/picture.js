// The result as one picture, to share or to save.
import { addressOf, attempt } from "../server/http.js";
import { t } from "../text.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const FILE_NAME = "scrabble.png";

/** @param {string} gameId */
function openPictureDialog(gameId) {
  // The time keeps a browser from showing the picture from before a correction.
  const href = `${addressOf("/api/games/{game_id}/picture.png", { game_id: gameId })}?${Date.now()}`;
  const save = h("a", { class: "button", href, download: FILE_NAME }, icon("download"), t("page_after.save"));
  const choices = h("div", { class: "choices" }, save);
  const picture = h("img", { class: "result-picture", src: href, alt: t("page_after.picture") });
  openDialog(t("page_after.picture"), picture, choices).element.classList.add("steady");

  // A phone shares only straight after a tap, so the file must be ready by then.
  async function offerSharing() {
    const answer = await fetch(href).catch(() => null);
    const files = answer?.ok ? [new File([await answer.blob()], FILE_NAME, { type: "image/png" })] : [];
    const share = () => navigator.share({ files }).catch(() => {}); // it also rejects on Cancel
    if (files.length && navigator.canShare({ files }))
      choices.append(button([icon("upload"), t("page_after.share")], share, "primary"));
  }
  if ("canShare" in navigator) attempt(offerSharing);
}

/** @param {string} gameId */
export const pictureButton = (gameId) =>
  button([icon("upload"), t("page_after.share")], () => openPictureDialog(gameId));
