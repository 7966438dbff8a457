// The players' names in order of play, and the draw for who goes first.
import { tileElement } from "../common/board/tiles.js";
import { api, attempt } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, fill, h, region, sure } from "../common/ui/dom.js";
import { numberInput } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";
import { typedSetup } from "./typed.js";

const USUAL_PLAYERS = 2;

/** @param {Answer<"post", "/api/draw">} draw */
function drawResult({ rounds, message }) {
  /** @param {TileFace & {name: string}} tile */
  const drawn = ({ name, tile, points }) => h("span", { class: "drawn" }, tileElement(tile, points), name);
  return [
    rounds.map((round) => h("div", { class: "row" }, round.map(drawn))),
    h("p", null, h("strong", null, message)),
  ];
}

/**
 * With no `chosenTiles` there is no draw.
 * @param {Options} options @param {(() => string) | null} chosenTiles
 */
export function playerList(options, chosenTiles) {
  const { limits } = options;
  /** @returns {string[]} */
  const usual = () =>
    options.last?.players.length
      ? options.last.players
      : Array(Math.max(limits.min_players, USUAL_PLAYERS)).fill("");
  let typed = [...(typedSetup.get().names ?? usual())];
  let { headStarts } = typedSetup.get();
  const keep = () => typedSetup.change({ names: typed, headStarts });
  const known = region(h("datalist", { id: "known-names" }), (/** @type {string[]} */ names) =>
    names.map((value) => h("option", { value })),
  );
  const element = h("div", { class: "stack", oninput: keep });
  const drawNotice = h("div", { class: "notice stack", role: "status" });
  /** @param {number} seat */
  const fallbackName = (seat) => t("page_start.player", { seat: seat + 1 });
  const names = () => typed.map((name, seat) => name.trim() || fallbackName(seat));

  /** @param {string} kind */
  const boxes = (kind) => [...element.querySelectorAll("input")].filter(({ type }) => type === kind);

  /** @param {string[]} next @param {number} [focusSeat] */
  function setNames(next, focusSeat) {
    typed = next;
    keep();
    fill(drawNotice);
    render();
    if (focusSeat !== undefined) boxes("text")[focusSeat]?.focus();
  }

  async function drawForFirst() {
    const result = await api.post("/api/draw", { players: names(), tiles: chosenTiles?.() });
    headStarts &&= [...headStarts.slice(result.first), ...headStarts.slice(0, result.first)];
    setNames(result.order);
    fill(drawNotice, drawResult(result));
  }

  /** @param {string} name @param {number} seat */
  function nameRow(name, seat) {
    function remove() {
      headStarts?.splice(seat, 1);
      setNames(
        typed.filter((_, other) => other !== seat),
        seat - 1,
      );
    }
    return h(
      "li",
      { class: "name-row", "data-player": seat },
      h("span", { class: "seat", "aria-hidden": true }, seat + 1),
      h("input", {
        type: "text",
        value: name,
        maxlength: limits.name_length,
        placeholder: fallbackName(seat),
        list: "known-names",
        "data-key": `name ${seat}`,
        autocomplete: "off",
        autocapitalize: "words",
        "aria-label": t("page_start.name_of", { seat: seat + 1 }),
        oninput: (event) => (typed[seat] = event.currentTarget.value),
      }),
      headStarts &&
        numberInput(headStarts[seat], {
          min: 0,
          max: limits.head_start,
          required: false,
          inputmode: "numeric",
          "aria-label": t("page_house.head_start_of", { seat: seat + 1 }),
          oninput: (event) => (sure(headStarts)[seat] = Number(event.currentTarget.value)),
        }),
      typed.length > limits.min_players &&
        button(icon("close"), remove, "quiet icon-only", {
          "aria-label": t("page_start.remove_player", { seat: seat + 1 }),
        }),
    );
  }

  function render() {
    function add() {
      headStarts?.push(0);
      setNames([...typed, ""], typed.length);
    }
    function askForHeadStarts() {
      headStarts = typed.map(() => 0);
      keep();
      render();
      boxes("number")[0].select();
    }
    fill(
      element,
      h("ol", { class: "plain-list stack" }, typed.map(nameRow)),
      headStarts && h("p", { class: "muted small" }, t("page_house.head_starts_help")),
      h(
        "div",
        { class: "spread" },
        button([icon("plus"), t("page_start.add_player")], add, "quiet compact", {
          disabled: typed.length >= limits.max_players,
        }),
        !headStarts && button([icon("flag"), t("page_house.head_starts")], askForHeadStarts, "quiet compact"),
        chosenTiles &&
          button([icon("shuffle"), t("page_start.draw")], () => attempt(drawForFirst), "quiet compact"),
      ),
      drawNotice,
      known.element,
    );
  }

  /** @param {Options} next */
  function update(next) {
    options = next;
    known.update(options.names);
    if (typedSetup.get().names || typed.join() === usual().join()) return;
    typed = [...usual()];
    render();
  }

  render();
  update(options);
  return { element, update, chosen: () => ({ players: names(), head_starts: headStarts }) };
}
