// @ts-check
// Describes what the camera saw: a picture with some holes ringed, or a clip.
import { pause } from "./dom.js";
import { createProjector } from "./projector.js";
import { h, kept } from "./view.js";
import { t } from "./words.js";

// Translators: Under a picture of the frame, just before a foul or another call.
export const CAPTIONS = { before: t("Just before"), after: t("Just after") };

// An evidence picture is square on, with this much round its outer holes' centres, in pitches.
const MARGIN = 0.55;
const RIM = 1.1; // more at the top, if a disc rests there
const TOP_ROW = 6;
const LOOP_GAP_MS = 1500;

/**
 * @param {string} href
 * @param {BoardCell[]} cells
 * @param {string} label
 */
export function ringedPicture(href, cells, label) {
  const top = MARGIN + (cells.some(({ row }) => row > TOP_ROW) ? RIM : 0);
  const size = { width: 6 + 2 * MARGIN, height: 5 + top + MARGIN };
  const rings = cells.map(({ column, row }) =>
    h("circle", { cx: MARGIN + column - 1, cy: top + TOP_ROW - row, r: 0.5 }),
  );
  const frame = { viewBox: `0 0 ${size.width} ${size.height}`, role: "img", "aria-label": label };
  return h("svg.ringed", frame, h("image", { href, ...size }), rings);
}

/**
 * Describes the frame just before or just after the foul that holds play.
 * @param {Schemas["FoulState"]} foul
 * @param {Schemas["Moment"]} moment
 */
export function foulPicture({ kind, cells }, moment) {
  const fetchedAt = kept(`picture of ${JSON.stringify([kind, cells])}`, Date.now); // each foul's has the same address
  const label = moment === "before" ? t("The frame before the foul") : t("The frame after the foul");
  return ringedPicture(`/api/foul/${moment}?at=${fetchedAt}`, cells, label);
}

/**
 * Gives an element that plays a clip again and again.
 * @param {string} path
 */
export function loopingClip(path) {
  return kept(`loop of ${path}`, () => {
    const projector = createProjector(path);
    const loop = async () => {
      while (await projector.play()) await pause(LOOP_GAP_MS);
    };
    loop();
    return projector.element;
  });
}
