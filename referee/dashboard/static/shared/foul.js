// @ts-check
// What the phones' and the TV's screens for a foul have in common.
import { link } from "./api.js";
import { boardView, liveBoard, withStrayDiscs } from "./board.js";
import { onEscape } from "./dialog.js";
import { ignoreSecondTap } from "./taps.js";
import { h, kept } from "./view.js";

/**
 * Describes the last legal position, with the discs that should not be there ringed.
 * @param {State} state
 */
export function foulBoard(state) {
  const { grid, foul } = state;
  return boardView({ ...liveBoard(state), grid: withStrayDiscs(grid, foul), marked: foul ? foul.cells : [] });
}

/**
 * Fills the screen while play is held. Once it has been closed, it stays so until the next foul.
 * @param {State} state
 * @param {(close: () => void) => unknown} content which has a heading with the id `foul-title`
 */
export function foulScreen(state, content) {
  const { foul, result, paused, status } = state;
  if (result || paused || !(foul || status === "unexplained")) return null;
  const key = `foul ${JSON.stringify(foul && [foul.kind, foul.cells])}`;
  const incident = kept(key, () => ({ isClosed: false }));
  if (incident.isClosed || link.isLost) return null;
  const close = () => {
    incident.isClosed = true;
    ignoreSecondTap();
  };
  const attributes = { role: "alertdialog", "aria-modal": "true", "aria-labelledby": "foul-title", tabindex: -1 };
  return h("div.foul", { key, ...attributes, onkeydown: onEscape(close) }, content(close));
}
