// Imports records, several at a time. One that is refused does not stop the others.
import { api, messageOf } from "../common/server/http.js";
import { t } from "../common/text.js";
import { openDialog } from "../common/ui/dialog.js";
import { fill, h } from "../common/ui/dom.js";
import { field, fileButton, select } from "../common/ui/forms.js";
import { wordListChoices } from "../common/words/lists.js";

/** @param {File} file @param {{tiles: string, words: string}} choices */
async function importOne(file, choices) {
  try {
    const asked = { name: file.name, tiles: choices.tiles || undefined, words: choices.words || undefined };
    const { id, notes, message } = await api.post("/api/games/import", asked, { file });
    return [
      h("p", null, message),
      notes.map((note) => h("p", { class: "notice warn small" }, note)),
      h("div", null, h("a", { class: "button compact", href: `#/games/${id}` }, t("page_games.open"))),
    ];
  } catch (error) {
    return h("p", { class: "notice danger small" }, messageOf(error));
  }
}

/** @param {() => Promise<unknown>} onImported */
export async function openImportDialog(onImported) {
  const options = await api.get("/api/options");
  const choices = { tiles: "", words: "" };
  const progress = h("p", { class: "muted", role: "status" });
  const results = h("ul", { class: "plain-list stack imports" });

  /** @param {keyof typeof choices} name @param {string} label @param {Choice<string>[]} offered */
  function choice(name, label, offered) {
    const automatic = { value: "", label: t("page_games.automatic") };
    return field(
      label,
      select([automatic, ...offered], "", (value) => (choices[name] = value)),
    );
  }

  /** @param {File[]} files */
  async function importAll(...files) {
    fill(results);
    for (const file of files) {
      fill(progress, t("page_game.reading_file", { file: file.name }));
      results.append(h("li", { class: "stack" }, h("h3", null, file.name), await importOne(file, choices)));
    }
    const done = files.length - results.querySelectorAll(".danger").length;
    fill(progress, t("page_games.imported", { done, count: files.length }));
    await onImported();
  }

  const { element } = openDialog(
    t("page_games.import"),
    h(
      "div",
      { class: "field-pair" },
      choice(
        "tiles",
        t("page_study.tiles"),
        options.tile_sets.map(({ code, title }) => ({ value: code, label: title })),
      ),
      choice("words", t("page_game.word_list"), wordListChoices(options)),
    ),
    fileButton(t("page_games.choose_files"), importAll, "primary", { multiple: true }),
    progress,
    results,
  );
  element.classList.add("steady");
}
