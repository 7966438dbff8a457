// Choosing and adding word lists, before a game or during one.
import { openGameDialog } from "../game/following.js";
import { command } from "../server/commands.js";
import { api, attempt } from "../server/http.js";
import { labels, t } from "../text.js";
import { closingDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { fileButton } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { pickColumns } from "./columns.js";

/** @param {string} name @param {boolean} binding */
export const setBinding = (name, binding) => api.post("/api/word-lists/{name}/binding", { name, binding });

/**
 * Resolves once the dialog has closed. With no answer the list stays advisory.
 * @param {Answer<"post", "/api/word-lists">} list
 */
function askIfBinding({ name, words, sample, notes }) {
  /** @param {boolean} binding */
  const choose = (binding) => () => attempt(() => closingDialog(() => setBinding(name, binding)));
  const { element } = openDialog(
    name,
    h("p", null, t("page_words.list_read", { count: words, sample: labels(sample) })),
    notes.map((note) => h("p", { class: "notice warn" }, note)),
    h("p", null, t("page_words.ask_binding")),
    h(
      "div",
      { class: "choices" },
      button(t("page_words.advisory"), choose(false), "primary"),
      button(t("page_words.binding"), choose(true)),
    ),
  );
  return new Promise((resolve) => element.addEventListener("close", resolve));
}

export const NO_WORD_LIST = "none";

/**
 * The lists in `options` that are among `names`: by default, all of them.
 * @param {Options} options @param {string[]} [names]
 */
export const wordListChoices = (options, names) => [
  ...options.word_lists
    .filter(({ name }) => !names || names.includes(name))
    .map(({ name, title }) => ({ value: name, label: title ?? name })),
  { value: NO_WORD_LIST, label: t("page_game.no_word_list") },
];

/**
 * Resolves to the name that the list was stored under.
 * @param {File} file @param {string} [tiles]
 */
export async function uploadWordList(file, tiles) {
  toast(t("page_game.reading_file", { file: file.name }));
  const named = { name: file.name, tiles };
  /** @param {Fields<"post", "/api/word-lists">} layout */
  const add = (layout) => api.post("/api/word-lists", { ...named, advisory: "", ...layout }, { file });
  const preview = await api.post("/api/word-lists/preview", named, { file });
  const list = await (preview.spreadsheet || preview.doubt ? pickColumns(file.name, preview, add) : add({}));
  await askIfBinding(list);
  return list.name;
}

/** @param {string} name @param {() => unknown} onRemoved */
export async function confirmRemoval(name, onRemoved) {
  const { games: count } = await api.get("/api/word-lists/{name}/use", { name });
  const text = [count && t("page_words.in_use", { count }), t("page_start.remove_list_help", { name })];
  confirmFirst(
    {
      title: t("page_start.remove_list_title"),
      text: text.filter(Boolean).join(" "),
      yes: t("page_start.remove_it"),
    },
    () => api.delete("/api/word-lists/{name}", { name }).then(onRemoved),
  );
}

/**
 * `onChange` is called for a past game, whose changes no event brings.
 * @param {Game} opened @param {() => unknown} [onChange]
 */
export async function openWordListDialog(opened, onChange) {
  const options = await api.get("/api/options");
  const { code } = opened.tile_set;
  const names = options.tile_sets.find((set) => set.code === code)?.word_lists;
  /** @param {string} name */
  const useInPastGame = (name) =>
    attempt(() =>
      closingDialog(() => api.post("/api/games/{game_id}/word-list", { game_id: opened.id, name })).then(
        onChange,
      ),
    );
  /** @param {string} name */
  const use = (name) =>
    opened.current ? command("word-list", { game: opened.id, name }) : useInPastGame(name);
  openGameDialog(opened, {
    about: ({ word_list: list }) => ({ inUse: list?.name ?? NO_WORD_LIST, notice: list?.notice }),
    title: () => t("page_game.word_list"),
    draw: ({ inUse, notice }) => [
      h(
        "div",
        { class: "stack" },
        wordListChoices(options, names).map(({ value, label }) =>
          button(label, () => use(value), "", { "aria-pressed": value === inUse }),
        ),
      ),
      notice && h("p", { class: "muted small" }, notice),
      fileButton(t("page_game.add_word_list"), async (file) =>
        use(await uploadWordList(file, code ?? undefined)),
      ),
    ],
  });
}
