// The last resort when the grid is not found: drag four handles onto the corners of the squares.
import { addressOf, api, attempt } from "../server/http.js";
import { t } from "../text.js";
import { button, h, svg } from "../ui/dom.js";
import { changeCamera } from "./state.js";

const START = [
  [0.3, 0.2],
  [0.7, 0.2],
  [0.7, 0.8],
  [0.3, 0.8],
];
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Shares of the picture's side: about a tenth of a square, and a whole square with Shift.
const FINE_STEP = 0.003;
const COARSE_STEP = 0.03;

/** @param {number} value */
const clamp = (value) => Math.min(1, Math.max(0, value));

/** @param {CameraState} state @param {() => void} close */
export function cornerEditor(state, close) {
  const corners = (state.corners_by_hand ?? state.corners ?? START).map((corner) => corner.map(clamp));
  const picture = h("img", {
    src: `${addressOf("/api/camera/frame.jpg")}?at=${Date.now()}`,
    alt: t("page_camera.whole_frame"),
  });
  const outline = svg("polygon");
  const handles = corners.map((_, index) => handle(index));

  function draw() {
    outline.setAttribute("points", corners.join(" "));
    corners.forEach(([x, y], index) =>
      Object.assign(handles[index].style, { left: `${x * 100}%`, top: `${y * 100}%` }),
    );
  }

  /** @param {number} index @param {number[]} point */
  function move(index, point) {
    corners[index] = point.map(clamp);
    draw();
  }

  /** @param {number} index */
  function handle(index) {
    let grip = [0, 0]; // from the pointer to the corner, so that a handle does not jump when it is touched
    /** @param {PointerEvent} event */
    const pointer = ({ clientX, clientY }) => {
      const box = picture.getBoundingClientRect();
      return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    };
    return h("button", {
      type: "button",
      class: "camera-handle",
      "aria-label": t("page_camera.corner", { number: index + 1 }),
      onpointerdown(event) {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip = pointer(event).map((value, axis) => corners[index][axis] - value);
      },
      onpointermove(event) {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        move(
          index,
          pointer(event).map((value, axis) => value + grip[axis]),
        );
      },
      onkeydown(event) {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        const step = event.shiftKey ? COARSE_STEP : FINE_STEP;
        move(
          index,
          arrow.map((sign, axis) => corners[index][axis] + sign * step),
        );
      },
    });
  }

  const save = () => attempt(() => changeCamera(api.put("/api/camera/corners", { corners })).then(close));
  const overlay = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    outline,
  );
  draw();
  return h(
    "div",
    { class: "stack" },
    h("p", null, t("page_camera.drag_corners")),
    h("div", { class: "camera-corners" }, picture, overlay, handles),
    h(
      "div",
      { class: "row" },
      button(t("page_camera.use_corners"), save, "primary"),
      button(t("page_common.cancel"), close, "quiet"),
    ),
  );
}
