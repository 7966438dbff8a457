// Line icons on a 24 × 24 grid. They are decoration: whatever holds one also has a name.
import { svg } from "./dom.js";

export const PATHS = {
  back: "m15 5-7 7 7 7",
  backspace: "M9 5h12v14H9l-6-7zM12 9.5l5 5m0-5-5 5",
  bag: "M9 7 7.5 3h9L15 7M9 7h6c3 3 5 6 5 9.5 0 3-2.5 4.5-8 4.5s-8-1.5-8-4.5C4 13 6 10 9 7z",
  book: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zm0 0v14",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  check: "m4 12.5 5.5 5.5L20 6.5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3.5 2",
  close: "m6 6 12 12M18 6 6 18",
  down: "M12 4v16m-6-6 6 6 6-6",
  download: "M12 4v11m-5-5 5 5 5-5M4 20h16",
  end: "M6 5v14l10-7zM19 5v14",
  exchange: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  forward: "m9 5 7 7-7 7",
  globe:
    "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zm0 0a3.5 8.5 0 1 0 0 17 3.5 8.5 0 0 0 0-17zM3.5 12h17",
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h2M8 14h8",
  more: "M5 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
  pass: "m5 6 6 6-6 6m8-12 6 6-6 6",
  pause: "M8 5v14M16 5v14",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  phone: "M7 3h10v18H7zM11 17.5h2",
  play: "M7 5v14l12-7z",
  plus: "M12 5v14M5 12h14",
  power: "M12 3v9M7 6.3a8 8 0 1 0 10 0",
  redo: "m15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h3",
  right: "M4 12h16m-6-6 6 6-6 6",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21",
  shared: "M3 9.5a13 13 0 0 1 18 0M6.5 13a8 8 0 0 1 11 0M10 16.5a3 3 0 0 1 4 0M12 19.5h.01",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5m-3-3 3 3-3 3m0 4 3 3-3 3",
  star: "m12 3 2.7 5.9 6.3.7-4.7 4.4 1.3 6.3-5.6-3.2-5.6 3.2L7.7 14 3 9.6l6.3-.7z",
  start: "M18 5v14L8 12zM5 5v14",
  theme: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zm0 0v17",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "m9 5-5 5 5 5m-5-5h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V5m-5 5 5-5 5 5M4 20h16",
};

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
