// Chooses the tile set and the word list, and takes the table's own files for either.
import { isBlank, tileElement } from "../common/board/tiles.js";
import { api, attempt } from "../common/server/http.js";
import { labels, language, t } from "../common/text.js";
import { button, h, region } from "../common/ui/dom.js";
import { field, fileButton, select } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";
import { toast } from "../common/ui/notices.js";
import { NO_WORD_LIST, confirmRemoval, uploadWordList, wordListChoices } from "../common/words/lists.js";
import { typedSetup } from "./typed.js";

const SAMPLE_TILES = 8;

/**
 * One tile of each value, enough to tell one edition of a language from another.
 * @param {Options["tile_sets"][number]} tileSet
 */
function sample(tileSet) {
  const byValue = new Map(
    tileSet.tiles.filter(({ tile }) => !isBlank(tile)).map((tile) => [tile.points, tile]),
  );
  return [...byValue.values()].sort((a, b) => a.points - b.points).slice(-SAMPLE_TILES);
}

/** @param {Options} options @param {() => Promise<void>} refresh asks for the options again */
export function languageChooser(options, refresh) {
  const shown = region(h("div", { class: "stack" }), draw);

  function current() {
    const { tiles = options.last?.tiles ?? language, wordList = options.last?.word_list } = typedSetup.get();
    const tileSet = options.tile_sets.find(({ code }) => code === tiles) ?? options.tile_sets[0];
    const lists = wordListChoices(options, tileSet.word_lists);
    const list =
      lists.find(({ value }) => value === wordList)?.value ?? tileSet.default_word_list ?? NO_WORD_LIST;
    const sets = options.tile_sets.map(({ code, title }) => ({ value: code, label: title }));
    return {
      tileSet,
      sets,
      list,
      lists,
      notice: options.word_lists.find(({ name }) => name === list)?.notice,
      isOwnList: options.word_lists.some(({ name, builtin }) => name === list && !builtin),
    };
  }

  /**
   * With no list, the tiles get their usual one.
   * @param {string} tiles
   */
  function choose(tiles, wordList = "") {
    typedSetup.change({ tiles, wordList });
    shown.update(current());
  }

  /** @param {File} file */
  async function addTileSet(file) {
    const { code, name } = await api.post("/api/tile-sets", { name: file.name }, { file });
    choose(code, current().list);
    await refresh();
    toast(t("page_start.tile_set_added", { name }));
  }

  /** @param {File} file */
  async function addWordList(file) {
    const { code } = current().tileSet;
    choose(code, await uploadWordList(file, code));
    await refresh();
  }

  const removeWordList = () => attempt(() => confirmRemoval(current().list, refresh));

  /** @param {ReturnType<typeof current>} choices */
  function draw({ tileSet, sets, list, lists, notice, isOwnList }) {
    const tiles = sample(tileSet);
    const values = labels(tiles.map(({ tile, points }) => `${tile} ${points}`));
    return [
      h(
        "div",
        { class: "field-pair" },
        field(t("page_study.tiles"), select(sets, tileSet.code, choose, { "data-key": "tiles" })),
        field(
          t("page_game.word_list"),
          select(lists, list, (name) => choose(tileSet.code, name), { "data-key": "word-list" }),
        ),
      ),
      notice && h("p", { class: "muted small" }, notice),
      h(
        "div",
        { class: "tiles sample-tiles", role: "img", "aria-label": t("page_start.tile_values", { values }) },
        tiles.map(({ tile, points }) => tileElement(tile, points)),
      ),
      h("p", { class: "muted small" }, t("page_start.set_size", { count: tileSet.size })),
      tileSet.unreadable && h("p", { class: "notice warn small" }, tileSet.unreadable),
      h(
        "div",
        { class: "row flush" },
        fileButton(t("page_start.add_tile_set"), addTileSet),
        fileButton(t("page_game.add_word_list"), addWordList),
        isOwnList && button([icon("trash"), t("page_start.remove_list")], removeWordList, "quiet compact"),
      ),
    ];
  }

  /** @param {Options} next */
  function update(next) {
    options = next;
    shown.update(current());
  }

  update(options);
  return {
    element: shown.element,
    update,
    chosen: () => ({ tiles: current().tileSet.code, word_list: current().list }),
  };
}
