// @ts-check
// Plays the clip of a win that this TV has seen happen, once it has been cheered, and then its last drop slowly.
import { pause } from "../shared/dom.js";
import { createProjector } from "../shared/projector.js";
import { h, redraw } from "../shared/view.js";
import { t } from "../shared/words.js";

/**
 * @typedef {object} Ending A round's end, from when it is called until its replay is over.
 * @property {State} state the latest that has its result, which may be put right meanwhile
 * @property {Promise<unknown>} cheered
 * @property {string} [clip]
 * @property {{ image: HTMLImageElement, caption: string }} [screen]
 */

const CHEERING_MS = 6000;
const SLOWLY = { from: -1.3, to: 0.3, rate: 0.3 }; // the call comes just after the disc has landed
const HOLD_MS = 2000;

/** @type {Ending | undefined} */
let ending;
let wasInPlay = false;

/**
 * @param {Ending} own
 * @param {string} clip
 */
async function replay(own, clip) {
  const { element: image, play } = createProjector(clip);
  /** @param {string} caption */
  const show = (caption) => {
    own.screen = { image, caption };
    redraw();
  };
  await own.cheered;
  // Translators: A noun, over the clip of a win.
  show(t("Replay"));
  if (await play()) {
    show(t("The last drop, slowly"));
    await play(SLOWLY);
    await pause(HOLD_MS);
  }
  if (ending === own) ending = undefined;
  redraw();
}

/**
 * Keeps up with the game. A replay outlasts a quick emptying, but gives way to the next disc, a correction or a pause.
 * @param {State} state
 */
export function followWins(state) {
  const { result, clip, plies, paused, recent } = state;
  if (result && wasInPlay) ending = { state, cheered: pause(CHEERING_MS) };
  wasInPlay = !result;
  if (!ending) return;
  const isCorrected = recent.length > 0 && recent[0].type === "correction";
  if (paused || (!result && (!ending.clip || plies.length > 0 || isCorrected))) {
    ending = undefined;
  } else if (result) {
    ending.state = state;
    if (clip && !ending.clip) {
      ending.clip = clip;
      replay(ending, clip);
    }
  }
}

/**
 * Gives the state of the win for as long as its replay lasts, so that the winner's name stays up.
 * @param {State} state
 */
export const stateToShow = (state) => (ending ? ending.state : state);

/** Describes the replay, which takes the place of the board. */
export function instantReplay() {
  const screen = ending && ending.screen;
  return screen && h("div.replay", {}, h("div.fill", {}, screen.image), h("p", {}, screen.caption));
}
