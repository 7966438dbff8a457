// Starts a game from a video or photos that were taken earlier.
import { t } from "../common/text.js";
import { fill, h } from "../common/ui/dom.js";
import { fileButton } from "../common/ui/forms.js";
import { followSetup } from "./setup.js";
import { uploadList } from "./uploads.js";

export function recordingScreen() {
  const uploads = uploadList();
  const playersCard = h("section", { class: "card stack" });
  const optionsCard = h("section", { class: "card stack" });
  const element = h(
    "div",
    { class: "page stack roomy recording", hidden: true },
    h(
      "div",
      { class: "stack" },
      h("h1", null, t("page_upload.title")),
      h("p", { class: "muted" }, t("page_upload.help")),
      h("p", null, h("a", { href: "#/paper" }, t("page_after.title"))),
    ),
    uploads.element,
    h("div", { class: "recording-setup" }, playersCard, optionsCard),
  );

  const following = followSetup(
    (setup) => {
      const choose = fileButton(
        t("page_upload.choose"),
        (...files) => uploads.send(setup.chosen(), files),
        "primary large",
        {
          multiple: true,
          accept: "video/*,image/*,.heic,.heif,.mkv",
        },
      );
      fill(playersCard, h("h2", null, t("page_start.players")), setup.players);
      fill(optionsCard, setup.language, setup.rules, choose);
      element.hidden = false;
    },
    { hasDraw: false },
  );

  return {
    element,
    update: uploads.update,
    destroy: () => [uploads, following].forEach((part) => part.destroy()),
  };
}
