// @ts-check
// Plays the clip of a win as soon as there is one, and then its last drop again, slowly.
import { html, pause, put, write } from "../shared/dom.js";
import { createProjector } from "../shared/projector.js";

const SLOWLY = { from: -1.3, to: 0.3, rate: 0.3 }; // the call comes just after the disc has landed
const HOLD_MS = 2000;

export function createInstantReplay() {
  const element = html("div.replay", { hidden: true });
  /** @type {string | undefined} */
  let played;
  // It says what the state says now, since the result or a name may be put right while the clip plays.
  const caption = html("span");
  /** @param {string} path */
  const play = async (path) => {
    const [projector, label] = [createProjector(path), html("p", {}, caption)];
    put(element, projector.element, label);
    projector.element.onload = () => {
      element.hidden = !label.isConnected;
    };
    if (await projector.play()) {
      write(label, "The last drop, slowly");
      await projector.play(SLOWLY);
      await pause(HOLD_MS);
    }
    if (label.isConnected) put(element).hidden = true;
  };
  /**
   * It outlasts a quick emptying, but gives way to the next disc, a correction or a pause.
   * @param {State} state
   */
  const show = ({ clip, result, plies, paused, headline }) => {
    write(caption, result ? headline : "The last game");
    if (paused || (!result && plies.length > 0)) put(element).hidden = true;
    else if (clip && result && clip !== played) {
      played = clip;
      play(clip);
    }
  };
  return { element, show };
}
