// The drill's rack. A tap lays a tile; a drag, or Shift with an arrow key, moves it along the rack.
import { tileElement } from "../common/board/tiles.js";
import { t } from "../common/text.js";
import { h } from "../common/ui/dom.js";
import { announce } from "../common/ui/notices.js";

const DRAG_THRESHOLD_PX = 8; // a tapping thumb wanders less than this
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {Piece[]} pieces @param {(piece: Piece) => void} onPick */
export function createRack(pieces, onPick) {
  const element = h("div", { class: "drill-rack", role: "group", "aria-label": t("page_study.your_rack") });
  const buttons = new Map(pieces.map((piece) => [piece, createButton(piece)]));
  const slots = () => [...element.children];

  /**
   * Moves the neighbours, since a button that leaves the page loses its focus and its pointer.
   * @param {HTMLElement} button @param {number} index
   */
  function moveTo(button, index) {
    const others = slots().filter((other) => other !== button);
    const place = Math.max(0, Math.min(index, others.length));
    button.before(...others.slice(0, place));
    button.after(...others.slice(place));
  }

  /** @param {HTMLElement} button @param {number} x */
  function follow(button, x) {
    const { left, width } = element.getBoundingClientRect();
    const slot = width / pieces.length;
    const held = Math.max(slot / 2, Math.min(x - left, width - slot / 2));
    const index = Math.floor(held / slot);
    if (slots()[index] !== button) moveTo(button, index);
    button.style.translate = `${held - (index + 0.5) * slot}px`;
  }

  /** @param {Piece} piece */
  function createButton(piece) {
    /** @type {number | null} */
    let pressedAt = null;
    let dragged = false;
    function release() {
      pressedAt = null;
      button.style.translate = "";
      button.classList.remove("dragged");
    }
    /** @type {HTMLButtonElement} */
    const button = h(
      "button",
      {
        type: "button",
        "data-repeats": true, // a laid tile cannot be laid twice
        "aria-label": piece.tile,
        "aria-keyshortcuts": "Shift+ArrowLeft Shift+ArrowRight",
        onpointerdown(event) {
          [pressedAt, dragged] = [event.clientX, false];
          button.setPointerCapture(event.pointerId);
        },
        onpointermove(event) {
          if (pressedAt === null) return;
          dragged ||= Math.abs(event.clientX - pressedAt) > DRAG_THRESHOLD_PX;
          button.classList.toggle("dragged", dragged);
          if (dragged) follow(button, event.clientX);
        },
        onpointerup: release,
        onpointercancel: release,
        onclick(event) {
          const byKeyboard = event.detail === 0;
          if (byKeyboard || !dragged) onPick(piece);
        },
        onkeydown(event) {
          if (!event.shiftKey || !STEPS[event.key]) return;
          moveTo(button, slots().indexOf(button) + STEPS[event.key]);
          announce(element.textContent.split("").join(" "));
        },
      },
      tileElement(piece.tile, piece.points),
    );
    return button;
  }

  function shuffle() {
    const left = slots();
    while (left.length) element.append(...left.splice(Math.floor(Math.random() * left.length), 1));
  }

  /** @param {(piece: Piece) => boolean} isLaid */
  function markLaid(isLaid) {
    for (const [piece, button] of buttons) button.setAttribute("aria-disabled", String(isLaid(piece)));
  }

  element.append(...buttons.values());
  return { element, shuffle, markLaid };
}
