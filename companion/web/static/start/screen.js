// The start screen: names, then Start. Everything else has a default and is remembered.
import { mountCameraPanel } from "../common/camera/panel.js";
import { languageButton } from "../common/device/language.js";
import { speechSwitch } from "../common/device/speech.js";
import { t } from "../common/text.js";
import { fill, h } from "../common/ui/dom.js";
import { form, submitButton } from "../common/ui/forms.js";
import { demoButton } from "./demo.js";
import { followSetup } from "./setup.js";

export function startScreen() {
  const playersCard = h("section", { class: "card start-players" });
  const optionsCard = h("section", { class: "card stack start-options" });
  const camera = h("div");
  const element = h(
    "div",
    { class: "page start", hidden: true },
    h(
      "div",
      { class: "start-title" },
      h("h1", null, t("page_start.title")),
      h(
        "p",
        { class: "muted" },
        t("page_start.subtitle"),
        " ",
        h("a", { href: "#/recording" }, t("page_upload.played_already")),
      ),
    ),
    playersCard,
    optionsCard,
    h("section", { class: "card stack start-camera" }, h("h2", null, t("page_camera.title")), camera),
  );

  const keptNote = h(
    "p",
    { class: "muted small" },
    t("page_common.game_is_kept"),
    " ",
    h("a", { href: "#/" }, t("page_common.back_to_table")),
  );

  const following = followSetup((setup) => {
    fill(
      playersCard,
      form(
        setup.start,
        h("h2", null, t("page_start.players")),
        setup.players,
        submitButton(t("page_start.start"), "large"),
        keptNote,
      ),
    );
    fill(
      optionsCard,
      h("h2", null, t("page_common.this_table")),
      setup.language,
      setup.rules,
      speechSwitch(),
      h("div", { class: "row flush" }, languageButton(), demoButton("quiet compact")),
    );
    element.hidden = false;
  });

  const stops = [mountCameraPanel(camera), following.destroy];
  return {
    element,
    update: (/** @type {State} */ { game }) => (keptNote.hidden = !game || game.over),
    destroy: () => stops.forEach((stop) => stop()),
  };
}
