// A photo a turn: the button that takes one, and the sentences that say what it did.
import { isBlank } from "../board/tiles.js";
import { api, messageOf } from "../server/http.js";
import { t } from "../text.js";
import { button, classes, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @typedef {NonNullable<Summary["plays"]>[number]} PlayLine */

/** @param {Summary} game */
const standing = (game) => (game.plays ?? []).filter((play) => !play.withdrawn);

/**
 * A blank may be named between two looks, and is still the same tile.
 * @param {PlayLine} play
 */
const tilesOf = (play) =>
  JSON.stringify(play.tiles.map(([row, col, tile]) => [row, col, isBlank(tile) || tile]));

/** @param {Summary} game @returns {(play: PlayLine) => boolean} */
const missingFrom = (game) => (play) => !standing(game).some((other) => tilesOf(other) === tilesOf(play));

/** @param {PlayLine} play @param {PlayLine} other */
const overlap = (play, other) =>
  play.tiles.some(([row, col]) => other.tiles.some((tile) => tile[0] === row && tile[1] === col));

/**
 * `{text, tone}` for each play that came or went. Only a play that the camera is sure of has no warning.
 * @param {Summary} before @param {Summary} after
 */
function whatChanged(before, after) {
  const gone = standing(before).filter(missingFrom(after));
  const added = standing(after).filter(missingFrom(before));
  /** @param {string} key @param {PlayLine} play @param {string} tone */
  const line = (key, { player, word, score }, tone) => ({
    text: t(key, { name: after.players[player].name, word, score }),
    tone,
  });

  /** @param {PlayLine} play */
  function arrival(play) {
    if (play.needs_review) return line("page_camera.photo_guess", play, "warn");
    if (gone.some((old) => overlap(old, play))) return line("page_camera.photo_changed", play, "");
    return line("page_camera.photo_scored", play, "");
  }

  const asked = (after.questions ?? []).filter(({ kind }) => kind !== "review");
  const askedBefore = (before.questions ?? []).filter(({ kind }) => kind !== "review");
  const lines = [
    ...gone
      .filter((old) => !added.some((play) => overlap(old, play)))
      .map((play) => line("page_camera.photo_withdrawn", play, "warn")),
    ...added.map(arrival),
  ];
  if (asked.length > askedBefore.length) lines.push({ text: t("page_camera.photo_question"), tone: "warn" });
  return lines.length ? lines : [{ text: t("page_camera.photo_nothing"), tone: "warn" }];
}

/**
 * `take()` opens the device's camera, and `say` gets the lines to show. `input` must be on the page.
 * @param {(lines: {text: string, tone: string}[]) => unknown} say
 */
export function photoTaker(say) {
  const input = h("input", {
    type: "file",
    accept: "image/*,.heic",
    capture: "environment",
    hidden: true,
    onchange: upload,
  });

  async function upload() {
    const file = input.files?.[0];
    if (!file) return;
    input.disabled = true;
    say([{ text: t("page_camera.photo_reading"), tone: "plain" }]);
    try {
      const before = await api.get("/api/game");
      say(whatChanged(before, await api.post("/api/game/photo", {}, { file })));
    } catch (error) {
      say([{ text: messageOf(error), tone: "warn" }]);
    }
    input.disabled = false;
    input.value = "";
  }

  return { input, take: () => input.click() };
}

export function createPhotoPanel(className = "") {
  const result = h("div", { class: "camera-advice stack photo-result", role: "status" });
  const { input, take } = photoTaker((lines) =>
    fill(
      result,
      lines.map(({ text, tone }) => h("p", { class: classes("notice", tone) }, text)),
    ),
  );
  return {
    controls: [button([icon("camera"), t("page_camera.take_photo")], take, className), input],
    result,
  };
}
