// Sends recordings, and shows how each is getting on. The server knows that, so a reload loses nothing.
import { tileElement, tileName } from "../common/board/tiles.js";
import { keepAwake } from "../common/device/awake.js";
import { playerCards } from "../common/game/totals.js";
import { Refusal, api, attempt, messageOf, newestOnly, refusalOf } from "../common/server/http.js";
import { labels, listed, t } from "../common/text.js";
import { button, h, region } from "../common/ui/dom.js";
import { kept } from "../common/ui/kept.js";
import { toast } from "../common/ui/notices.js";

/** @type {Record<string, string>} */
const STAGES = {
  waiting: t("page_upload.receiving"),
  receiving: t("page_upload.receiving"),
  queued: t("page_upload.queued"),
  scoring: t("page_upload.scoring"),
};

/** @param {string} note */
const noteLine = (note) => h("p", { class: "notice warn small" }, note);

/** @param {boolean | null} acceptable */
function verdict(acceptable) {
  if (acceptable === null) return h("span", { class: "pill" }, t("page_upload.not_judged"));
  if (acceptable) return h("span", { class: "pill ok" }, t("page_upload.acceptable"));
  return h("span", { class: "pill danger" }, t("page_upload.not_in_list"));
}

/** @param {NonNullable<Upload["board_alone"]>} board */
function boardAlone({ text, words, word_list: list, notice, unplayed }) {
  /** @param {(typeof words)[number]} entry */
  const row = ({ at, word, acceptable }) =>
    h("li", null, h("span", { class: "muted small" }, at), h("strong", null, word), verdict(acceptable));
  return [
    h("p", null, text),
    h("div", null, h("a", { class: "button primary", href: "#/paper" }, t("page_after.title"))),
    h("h3", null, list ? t("page_upload.words_in", { list }) : t("page_upload.words")),
    h("ul", { class: "plain-list board-words" }, words.map(row)),
    notice && h("p", { class: "muted small" }, notice),
    h("h3", null, t("page_upload.unplayed", { count: unplayed.length })),
    unplayed.length > 0 &&
      h(
        "div",
        { class: "tiles", role: "img", "aria-label": labels(unplayed.map(tileName)) },
        unplayed.map((tile) => tileElement(tile)),
      ),
  ];
}

/** @param {NonNullable<Upload["game"]>} game @param {string[]} notes */
function scoredGame({ id, players, flagged }, notes) {
  return [
    playerCards(players, () => ({})),
    flagged > 0 && h("p", { class: "notice warn" }, t("page_upload.flagged", { count: flagged })),
    notes.map(noteLine),
    h("div", null, h("a", { class: "button primary", href: `#/games/${id}` }, t("page_upload.open"))),
  ];
}

/** @param {Upload} upload @param {HTMLElement} bar @returns {[title: string, body: Child]} */
function contents({ id, state, names, game, notes = [], board_alone: board, error }, bar) {
  if (game) return [t("page_upload.scored", { count: game.plays }), scoredGame(game, notes)];
  if (board) return [t("page_upload.board_alone"), [boardAlone(board), notes.map(noteLine)]];
  if (error) return [t("page_upload.failed"), h("p", { class: "notice danger" }, error)];
  return [listed(names), [h("p", { id: `upload-${id}`, class: "muted" }, STAGES[state]), bar]];
}

/** @param {Upload} upload @param {HTMLElement} bar @param {() => unknown} forget */
function drawUpload(upload, bar, forget) {
  const [title, body] = contents(upload, bar);
  const way = upload.state in STAGES ? t("page_upload.cancel") : t("page_upload.dismiss");
  return [h("div", { class: "spread" }, h("h2", null, title), button(way, forget, "compact")), body];
}

const POLL_MS = 500;
/** @type {Map<string, AbortController>} by id; it outlasts the screen */
const sending = new Map();
/** Those that this tab has seen under way, so that it can say when a restart has cut one off. */
const followed = kept("uploads", { uploads: /** @type {{id: string, names: string[]}[]} */ ([]) });

/** @param {string} id */
const unfollow = (id) =>
  followed.change({ uploads: followed.get().uploads.filter((upload) => upload.id !== id) });

/** @param {Upload} upload */
const isUnderWay = ({ state }) => state in STAGES;

/**
 * The totals as they are now, since the game may have been corrected, or deleted.
 * @param {Upload} upload @returns {Promise<Upload[]>}
 */
async function upToDate(upload) {
  if (!upload.game) return [upload];
  try {
    const { players, turns } = await api.get("/api/games/{game_id}", { game_id: upload.game.id });
    return [
      {
        ...upload,
        game: { ...upload.game, players, flagged: turns.filter((turn) => turn.needs_review).length },
      },
    ];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/**
 * Older results are left out: their games are under Games.
 * @returns {Promise<Upload[]>}
 */
async function uploadsToShow() {
  const before = followed.get().uploads;
  const uploads = (await api.get("/api/uploads")).uploads.filter(
    ({ id, state }) => state !== "waiting" || sending.has(id),
  );
  /** @param {{id: string}[]} some @param {string} id */
  const has = (some, id) => some.some((upload) => upload.id === id);
  const begun = uploads.filter((upload) => isUnderWay(upload) && !has(followed.get().uploads, upload.id));
  followed.change({ uploads: [...followed.get().uploads, ...begun.map(({ id, names }) => ({ id, names }))] });
  const shown = uploads.filter(({ id }, index) => index === 0 || has(followed.get().uploads, id));
  const cutOff = before.filter(({ id }) => !has(uploads, id) && has(followed.get().uploads, id));
  /** @type {Upload[]} */
  const failures = cutOff.map(({ id, names }) => ({
    id,
    names,
    state: "failed",
    progress: 0,
    error: t("page_upload.cut_off", { names }),
  }));
  return [...(await Promise.all(shown.map(upToDate))).flat(), ...failures];
}

/**
 * Resolves once the files have arrived.
 * @param {string} id @param {File[]} files
 */
async function transfer(id, files) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const stop = new AbortController();
  const { signal } = stop;
  sending.set(id, stop);
  keepAwake(signal);
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
  try {
    await api.put("/api/uploads/{upload_id}", { upload_id: id }, { file: body, signal });
  } catch (error) {
    // A browser often drops the answer to an upload that was refused part way. Its card has the reason.
    const isExplained = await api.get("/api/uploads/{upload_id}", { upload_id: id }).then(
      ({ state }) => state === "failed",
      (other) => other instanceof Refusal,
    );
    if (!signal.aborted && !isExplained) toast(messageOf(error));
  } finally {
    sending.delete(id);
    stop.abort();
  }
}

export function uploadList() {
  const element = h("div", { class: "stack", hidden: true });
  /** @type {Map<string, ReturnType<typeof createCard>>} */
  const cards = new Map();
  const refresh = newestOnly(uploadsToShow, show);
  /** @type {Upload[]} */
  let shown = [];
  let isAsking = false;

  /** @param {string} id */
  async function forget(id) {
    unfollow(id);
    try {
      await api.delete("/api/uploads/{upload_id}", { upload_id: id });
    } catch (error) {
      if (refusalOf(error)?.status !== 404) throw error;
    } finally {
      sending.get(id)?.abort();
    }
    unfollow(id); // a poll may have seen it again meanwhile
    await refresh();
  }

  /**
   * The bar moves by itself, so that Cancel is not redrawn under a finger.
   * @param {string} id
   */
  function createCard(id) {
    const bar = h("progress", { max: 1, "aria-labelledby": `upload-${id}` });
    const card = region(h("section", { class: "card stack upload" }), (/** @type {Upload} */ upload) =>
      drawUpload(upload, bar, () => attempt(() => forget(id))),
    );
    element.prepend(card.element);
    return { ...card, bar };
  }

  /** @param {Upload[]} uploads */
  function show(uploads) {
    shown = uploads;
    for (const [id, card] of cards) {
      if (shown.some((upload) => upload.id === id)) continue;
      card.element.remove();
      cards.delete(id);
    }
    for (const upload of [...shown].reverse()) {
      const card = cards.get(upload.id) ?? createCard(upload.id);
      cards.set(upload.id, card);
      card.update({ ...upload, progress: 0 });
      if (upload.progress) card.bar.value = upload.progress;
      else card.bar.removeAttribute("value");
    }
    element.hidden = !shown.length;
  }

  const putResultsAway = () =>
    shown.filter((upload) => !isUnderWay(upload)).forEach(({ id }) => unfollow(id));

  /** @param {Fields<"post", "/api/games">} game @param {File[]} files */
  async function send(game, files) {
    const size = files.reduce((sum, file) => sum + file.size, 0);
    const { id } = await api.post("/api/uploads", { ...game, size });
    putResultsAway();
    transfer(id, files).then(() => attempt(refresh));
    await refresh();
    scrollTo(0, 0);
  }

  async function update() {
    isAsking = true;
    await refresh().catch(() => {}); // the page's banner already says when the server cannot be reached
    isAsking = false;
  }

  const timer = setInterval(() => !isAsking && shown.some(isUnderWay) && update(), POLL_MS);
  function destroy() {
    clearInterval(timer);
    putResultsAway();
  }
  return { element, send, update, destroy };
}
