// @ts-check
// A foul on the TV: one short sentence and one large picture, to be taken in from across a garden.
import { foulPicture, loopingClip } from "../shared/evidence.js";
import { foulBoard, foulScreen } from "../shared/foul.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

/**
 * Describes the best that there is: the clip, or else the camera's picture, or else the board.
 * @param {State} state
 */
function picture(state) {
  const { foul, clip } = state;
  if (foul && clip) return loopingClip(clip);
  return foul && foul.pictures.includes("after") ? foulPicture(foul, "after") : foulBoard(state);
}

/** @param {State} state */
export function tvFoulScreen(state) {
  const sentence = state.foul ? state.foul.brief : t("These discs don't add up.");
  return foulScreen(state, () => [
    h("div.fitted", {}, h("h2", { id: "foul-title" }, sentence)),
    h("div.fill", {}, picture(state)),
  ]);
}
