// @ts-check
// Confetti in the winner's colour: a handful for a round, and a shower for a match.
import { paintOf } from "../shared/board.js";
import { victoryOf } from "../shared/scoreboard.js";
import { h } from "../shared/view.js";

const COUNTS = { round: 24, match: 110 };
const PIECES = Array.from({ length: COUNTS.match }, () =>
  h("i", { style: { "--x": Math.random(), "--wait": Math.random(), "--sway": Math.random() - 0.5 } }),
);

/** @param {State} state */
export function confetti(state) {
  const victory = victoryOf(state);
  if (!victory || !state.winner) return null;
  const style = { "--winner": paintOf(state.sides[state.winner].colour) };
  return h("div.confetti", { key: state.winner, "aria-hidden": "true", style }, PIECES.slice(0, COUNTS[victory]));
}
