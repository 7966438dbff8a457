// What the organiser can do with one board: its name, its links for players and viewers, and its overlay.
import { addressOf, api, attempt } from "../common/server/http.js";
import { t } from "../common/text.js";
import { closingDialog, confirmFirst, openDialog } from "../common/ui/dialog.js";
import { button, fill, h, region, sure } from "../common/ui/dom.js";
import { checkbox, field, form, numberInput, submitButton } from "../common/ui/forms.js";
import { icon } from "../common/ui/icons.js";

const PARTS = /** @type {const} */ (["names", "totals", "clocks", "last", "board", "unseen"]);

/** @param {string} [value] */
const addressBox = (value) =>
  h("input", { type: "text", readonly: true, value, onfocus: (event) => event.currentTarget.select() });

/** @param {number} value @param {number} max */
const delayInput = (value, max) => numberInput(value, { min: 0, max });

/** @param {string} picture @param {string} link @param {string} help */
function codeBeside(picture, link, help) {
  const code = h("img", { src: `${picture}?at=${Date.now()}`, alt: t("page_room.code") });
  return [
    h("div", { class: "camera-code" }, h("div", { class: "camera-qr" }, code), h("p", null, help)),
    field(t("page_room.link"), addressBox(link)),
  ];
}

/** @param {RoomBoard} board */
async function openWatchingDialog({ id, name }) {
  const at = { board: id };
  const body = h("div", { class: "stack" });

  /** @param {Answer<"get", "/api/watching">} watching */
  function draw({ links, delay, max_delay: most }) {
    const seconds = delayInput(delay, most);
    fill(
      body,
      links
        ? codeBeside(addressOf("/api/watching.svg", {}, at), links.watch, t("page_room.watch_help"))
        : h("p", null, t("page_room.watch_help")),
      form(
        () => api.post("/api/watching", { delay: seconds.valueAsNumber }, at).then(draw),
        field(t("page_room.delay"), seconds),
        h("p", { class: "muted small" }, t("page_room.delay_help")),
        h(
          "div",
          { class: "choices" },
          submitButton(links ? t("page_room.set_delay") : t("page_room.make_link")),
          links &&
            button(
              t("page_room.end_link"),
              () => attempt(() => api.delete("/api/watching", {}, at).then(draw)),
              "danger",
            ),
        ),
      ),
    );
  }

  draw(await api.get("/api/watching", {}, at));
  openDialog(t("page_room.watching", { board: name }), body);
}

/** @param {RoomBoard} board */
async function openOverlayDialog({ id, name, url }) {
  const { links, max_delay: most } = await api.get("/api/watching", {}, { board: id });
  const chosen = new Set(PARTS);
  const seconds = delayInput(0, most);
  const [here, elsewhere] = [addressBox(), addressBox()];

  /** @param {string} base */
  function addressFrom(base) {
    const address = new URL(base, location.href);
    if (chosen.size < PARTS.length) address.searchParams.set("show", [...chosen].join());
    if (seconds.valueAsNumber) address.searchParams.set("delay", String(seconds.valueAsNumber));
    return address.href.replaceAll("%2C", ",");
  }

  const problem = region(h("p", { class: "notice warn", role: "alert" }), String);

  function whatIsWrong() {
    if (!chosen.size) return t("page_room.tick_a_part");
    return seconds.validity.valid ? null : t("page_room.bad_delay", { most });
  }

  function write() {
    const wrong = whatIsWrong();
    problem.update(wrong);
    here.value = wrong ? "" : addressFrom(`${url}overlay`);
    elsewhere.value = wrong || !links ? "" : addressFrom(links.overlay);
  }

  /** @param {(typeof PARTS)[number]} part */
  const partBox = (part) =>
    checkbox(t(`page_room.part_${part}`), true, (on) => (on ? chosen.add(part) : chosen.delete(part)));
  const { element } = openDialog(
    t("page_room.overlay_of", { board: name }),
    h("p", null, t("page_room.overlay_help")),
    h("div", { class: "field-pair" }, PARTS.map(partBox)),
    field(t("page_room.delay"), seconds),
    problem.element,
    field(t("page_room.obs_here"), here),
    links
      ? field(t("page_room.obs_elsewhere"), elsewhere)
      : h("p", { class: "muted small" }, t("page_room.obs_needs_link")),
  );
  element.classList.add("steady");
  for (const type of ["input", "change"]) element.addEventListener(type, write);
  write();
}

const FIRST_BOARD = "1";

/** @param {RoomBoard} board */
async function openPlayersDialog({ id, name }) {
  const { links } = await api.post("/api/sharing", {}, { board: id });
  openDialog(
    t("page_room.players_of", { board: name }),
    codeBeside(
      addressOf("/api/sharing/{purpose}.svg", { purpose: "table" }, { board: id }),
      sure(links).table,
      t("page_room.players_help"),
    ),
  );
}

/** @param {RoomBoard} board @param {() => unknown} refresh */
function confirmRemoval({ id, name }, refresh) {
  const title = t("page_room.remove_title", { board: name });
  confirmFirst({ title, text: t("page_room.remove_help"), yes: t("page_room.remove") }, () =>
    api.delete("/api/boards/{board}", { board: id }).then(refresh),
  );
}

/** @param {RoomBoard} board @param {() => unknown} refresh */
export function openBoardDialog(board, refresh) {
  /**
   * @param {IconName} name @param {string} label
   * @param {(board: RoomBoard, refresh: () => unknown) => unknown} open
   */
  const item = (name, label, open, style = "") =>
    button([icon(name), label], () => attempt(() => open(board, refresh)), style);
  const typed = h("input", { type: "text", value: board.name, autocomplete: "off" });
  const rename = () => api.put("/api/boards/{board}", { board: board.id, name: typed.value }).then(refresh);
  openDialog(
    board.name,
    h(
      "div",
      { class: "choices" },
      item("phone", t("page_room.players_code"), openPlayersDialog),
      item("shared", t("page_room.watch_link"), openWatchingDialog),
      item("camera", t("page_watch.overlay"), openOverlayDialog),
      board.id !== FIRST_BOARD && item("trash", t("page_room.remove"), confirmRemoval, "danger"),
    ),
    form(() => closingDialog(rename), field(t("page_room.name"), typed), submitButton(t("page_room.rename"))),
  );
}
