// Rebuilds a game from a photo of its last board and the columns of its paper score sheet.
import { createBoard, squareName } from "../common/board/board.js";
import { pictureButton } from "../common/game/picture.js";
import { playerCards } from "../common/game/totals.js";
import { api, messageOf } from "../common/server/http.js";
import { t } from "../common/text.js";
import { fill, h, region } from "../common/ui/dom.js";
import { checkbox, field, fileButton, form, submitButton } from "../common/ui/forms.js";
import { kept } from "../common/ui/kept.js";
import { followSetup } from "./setup.js";

/** @typedef {Answer<"post", "/api/read"> & {tiles: string}} Reading */

const typed = kept("paper", {
  reading: /** @type {Reading | null} */ (null),
  columns: /** @type {string[]} */ ([]),
  totals: false,
  stored: /** @type {string | null} */ (null), // the game that the last try with this photo made
});

/** @param {Reading} reading */
function drawReading({ board: tiles, premiums, unsure }) {
  const board = createBoard({ premiums });
  board.show({
    tiles: tiles.map((tile) =>
      squareName(tile.row, tile.col) in unsure ? { ...tile, mark: "unsure" } : tile,
    ),
  });
  return board.element;
}

/** @param {Answer<"post", "/api/games/rebuild">} rebuilt */
const drawRebuilt = ({ id, players, verdict, slips, notes }) => [
  h("h2", null, verdict),
  playerCards(players, () => ({})),
  slips.map(({ text, arithmetic }) =>
    h(
      "div",
      { class: "notice" },
      h("strong", null, text),
      arithmetic.map((sums) => h("p", { class: "small number" }, sums)),
    ),
  ),
  notes.map((note) => h("p", { class: "notice warn small" }, note)),
  h(
    "div",
    { class: "row" },
    h("a", { class: "button primary", href: `#/games/${id}` }, t("page_upload.open")),
    pictureButton(id),
  ),
];

/** @param {import("./setup.js").Setup} setup */
function paperForm(setup) {
  /** @type {File | null} */
  let photo = null;
  const board = region(h("div", { class: "paper-board" }), drawReading);
  const photoNews = h("p", { class: "notice", role: "status" });
  const outcome = h("section", { class: "card stack paper-outcome", role: "status", hidden: true });
  const columns = region(h("div", { class: "stack" }), (/** @type {string[]} */ names) => names.map(column));
  const followNames = () => columns.update(setup.chosen().players);

  /** @param {string} name @param {number} seat */
  function column(name, seat) {
    const box = h("textarea", { rows: 3, required: true, spellcheck: "false", placeholder: "28 14 - 31" });
    box.value = typed.get().columns[seat] ?? "";
    box.addEventListener("input", () =>
      typed.change({ columns: Object.assign([...typed.get().columns], { [seat]: box.value }) }),
    );
    return field(name, box);
  }

  /** @param {File} file */
  async function read(file) {
    const { tiles } = setup.chosen();
    photo = file;
    typed.change({ reading: null });
    fill(photoNews, t("page_camera.photo_reading"));
    try {
      const reading = { ...(await api.post("/api/read", { tiles }, { file })), tiles };
      if (photo !== file) return;
      typed.change({ reading });
      fill(photoNews);
    } catch (error) {
      if (photo === file) fill(photoNews, messageOf(error));
    }
    board.update(typed.get().reading);
  }

  /** @param {File} file */
  function takePhoto(file) {
    typed.change({ stored: null });
    outcome.hidden = true;
    return (beingRead = read(file));
  }
  let beingRead = Promise.resolve();

  /** @param {Child} content */
  function tell(content) {
    fill(outcome, content).hidden = false;
    outcome.scrollIntoView({ block: "nearest" });
  }

  async function rebuild() {
    const chosen = setup.chosen();
    tell(h("p", { class: "muted" }, t("page_study.looking")));
    await beingRead;
    if (photo && typed.get().reading?.tiles !== chosen.tiles) await read(photo);
    const { reading, columns: written, totals, stored } = typed.get();
    if (reading?.tiles !== chosen.tiles)
      return tell(h("p", { class: "notice warn" }, t("page_after.photo_first")));
    const sheet = { columns: chosen.players.map((_, seat) => written[seat] ?? ""), totals };
    try {
      const { rows, unsure } = reading;
      const rebuilt = await api.post("/api/games/rebuild", {
        ...chosen,
        ...sheet,
        rows,
        unsure,
        replaces: stored,
      });
      typed.change({ stored: rebuilt.duplicate ? null : rebuilt.id });
      tell(drawRebuilt(rebuilt));
    } catch (error) {
      tell(h("p", { class: "notice danger" }, messageOf(error)));
    }
  }

  setup.players.addEventListener("input", followNames);
  new MutationObserver(followNames).observe(setup.players, { childList: true });
  followNames();
  board.update(typed.get().reading);
  const choose = fileButton(t("page_after.photo"), takePhoto, "large", { accept: "image/*,.heic" });
  const sheet = form(
    rebuild,
    h("h2", null, t("page_game.sheet")),
    h("p", { class: "muted small" }, t("page_after.columns_help")),
    columns.element,
    checkbox(t("page_after.running_totals"), typed.get().totals, (totals) => typed.change({ totals })),
    submitButton(t("page_after.rebuild"), "large"),
  );
  // Few rules bear on a sheet, and on a phone they would stand between the photo and the scores.
  const rules = h("details", null, h("summary", null, t("page_common.rules")), setup.rules);
  /** @param {Child[]} parts */
  const card = (...parts) => h("section", { class: "card stack" }, parts);
  return [
    h("div", { class: "stack" }, card(choose, photoNews, board.element), card(setup.language, rules)),
    h(
      "div",
      { class: "stack" },
      card(h("h2", null, t("page_start.players")), setup.players),
      card(sheet),
      outcome,
    ),
  ];
}

export function paperScreen() {
  const cards = h("div", { class: "recording-setup" });
  const element = h(
    "div",
    { class: "page stack roomy" },
    h(
      "div",
      { class: "stack" },
      h("h1", null, t("page_after.title")),
      h("p", { class: "muted" }, t("page_after.help")),
    ),
    cards,
  );
  const following = followSetup((setup) => fill(cards, paperForm(setup)), { hasDraw: false });

  function destroy() {
    following.destroy();
    if (typed.get().stored) typed.forget(); // the next visit is for another game
  }
  return { element, destroy };
}
