// The room view: every board's scores, which boards need a person, and the standings.
import { stayAwake } from "../common/device/awake.js";
import { startPage } from "../common/page.js";
import { api, attempt, poll } from "../common/server/http.js";
import { t } from "../common/text.js";
import { confirmFirst } from "../common/ui/dialog.js";
import { button, byId, h, region } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";
import { boardCards } from "./cards.js";
import { createStandings } from "./standings.js";

const EVERY_MS = 1000;

function stopSharing() {
  confirmFirst(
    {
      title: t("page_room.stop_all"),
      text: t("page_room.stop_all_help"),
      yes: t("page_camera.stop_sharing"),
    },
    () => api.delete("/api/boards/sharing").then(refresh),
  );
}

const addBoard = () => attempt(() => api.post("/api/boards").then(refresh));

const tools = region(byId("room-tools"), (/** @type {boolean} */ shared) => [
  shared && button(t("page_room.stop_all"), stopSharing, "quiet compact danger"),
  button([icon("plus"), t("page_room.add")], addBoard, "compact"),
]);
const notice = region(h("p", { class: "notice warn", role: "alert", hidden: true }), String);
const cards = boardCards(() => refresh());

/** @param {Room} room */
function show({ boards, shared }) {
  notice.update(boards.some((board) => board.behind) ? t("page_room.behind") : null);
  tools.update(shared);
  cards.update(boards);
}

startPage();
byId("room").append(
  h("div", { class: "stack" }, notice.element, cards.element, stayAwake().element),
  createStandings(),
);
const refresh = poll(
  (signal) => api.get("/api/boards", {}, { signal }),
  EVERY_MS,
  show,
  (error) => notice.update(error.message),
);
