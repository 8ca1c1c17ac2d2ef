// @ts-check
// Says where a move leads: in a badge above its column, and in words.
import { arrowHead } from "../shared/board.js";
import { h } from "../shared/view.js";

const FATES = { win: "Wins", draw: "Draws", loss: "Loses", unknown: "?" };

/**
 * @param {Schemas["Option"]} option
 */
export function prospectInWords({ fate, moves }) {
  if (fate === "win") return moves === 1 ? "It wins at once." : `It wins in ${moves} moves.`;
  if (fate === "loss") return moves && moves > 1 ? `It loses in ${moves} moves.` : "It loses at once.";
  if (fate === "draw") return "It draws.";
  return fate ? "The search can't tell where it leads." : "";
}

/**
 * Describes the badge, which has words as well as a colour.
 * @param {Schemas["Option"]} option
 */
export function badge({ fate, moves }) {
  if (!fate) return arrowHead();
  const when = moves === null ? null : moves > (fate === "win" ? 1 : 0) ? `in ${moves}` : "now";
  return h(
    "g.badge",
    { class: fate },
    h("rect", { x: -47, y: -41, width: 94, height: 82, rx: 18 }),
    h("text", { y: when ? -6 : 10 }, FATES[fate]),
    when && h("text", { y: 26 }, when),
  );
}
