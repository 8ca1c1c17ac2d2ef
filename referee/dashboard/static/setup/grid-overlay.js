// The grid, drawn over the camera's picture, with a handle on each corner hole. Points are shares of the picture.
import { html, put, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";

const NAMES = [t("Top left hole"), t("Top right hole"), t("Bottom right hole"), t("Bottom left hole")];
const UNPLACED = [
  [0.3, 0.25],
  [0.7, 0.25],
  [0.7, 0.75],
  [0.3, 0.75],
];
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.005;

const clamp = (share) => Math.max(0, Math.min(1, share));

export function pointIn(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return [clamp((clientX - box.left) / box.width), clamp((clientY - box.top) / box.height)];
}

/** The handles follow the frame until one is moved, and again after `release`. */
export function createGridOverlay(picture, onMove) {
  let [corners, moved] = [UNPLACED, false];
  const lines = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" });
  const draw = (runs) => {
    put(
      lines,
      runs.map((run) => svg("polyline", { points: run.join(" ") })),
    );
    handles.forEach(({ style }, index) => ([style.left, style.top] = corners[index].map((share) => `${100 * share}%`)));
  };
  const move = (index, point) => {
    [corners, moved] = [corners.map((corner, each) => (each === index ? point : corner)), true];
    draw([[...corners, corners[0]]]);
    onMove();
  };
  const handles = NAMES.map((name, index) =>
    html("button.handle", {
      "aria-label": name,
      onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
      onpointermove: (event) => event.target.hasPointerCapture(event.pointerId) && move(index, pointIn(picture, event)),
      onkeydown: (event) => {
        if (!KEY_STEPS[event.key]) return;
        event.preventDefault();
        move(
          index,
          corners[index].map((share, axis) => clamp(share + KEY_STEP * KEY_STEPS[event.key][axis])),
        );
      },
    }),
  );
  picture.append(lines, ...handles);
  const show = (holes) => {
    if (moved) return;
    if (!holes) return draw([]);
    corners = [holes[0][0], holes[0][6], holes[5][6], holes[5][0]].map((point) => point.map(clamp));
    draw([...holes, ...holes[0].map((_, column) => holes.map((row) => row[column]))]);
  };
  draw([]);
  return { show, handles, corners: () => corners, release: () => (moved = false) };
}
