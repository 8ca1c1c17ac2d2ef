// @ts-check
// Follows the referee from one run to the next: it starts again for the demo, after it, and to restore a backup.
import { currentState } from "../shared/game.js";
import { draw, h } from "../shared/view.js";

/** @type {string | undefined} */
let runWithTime;

/**
 * Covers the page with a few words until another run than this one answers, and gives that one's state.
 * @param {State} state
 * @param {string} title
 * @param {string} words
 * @returns {Promise<State>}
 */
export function untilNextRun({ setup }, title, words = "") {
  const curtain = document.createElement("div");
  document.body.append(curtain);
  return new Promise((resolve) => {
    draw(curtain, () => {
      if (currentState().setup.run !== setup.run) {
        curtain.remove();
        resolve(currentState());
      }
      return h("div.curtain", { role: "status" }, h("div.stack", {}, h("h2", {}, title), h("p", {}, words)));
    });
  });
}

/**
 * Gives this device's time to a referee whose clock was never set, once for each run. It is for the host's pages.
 * @param {State} state
 */
export function tellTime({ setup }) {
  if (!setup.wants_time || runWithTime === setup.run) return;
  runWithTime = setup.run;
  const body = JSON.stringify({ now: new Date().toISOString() });
  // Not by `request`, which takes it for a tap, and holds off the next one.
  fetch("/api/clock", { method: "PUT", headers: { "Content-Type": "application/json" }, body }).catch(() => {
    runWithTime = undefined;
  });
}
