// @ts-check
// Says where a move leads: in a badge above its column, and in words.
import { arrowHead } from "../shared/board.js";
import { h } from "../shared/view.js";
import { plural, t, within } from "../shared/words.js";

const FATES = {
  // Translators: This and the next two say where a move leads, in a badge with room for about 7 letters.
  win: within("a move", "Wins"),
  draw: within("a move", "Draws"),
  loss: within("a move", "Loses"),
  unknown: "?",
};
const MOST_LETTERS = 5;
const TEXT_WIDTH = 86;

/**
 * @param {Schemas["Option"]} option
 */
export function prospectInWords({ fate, moves }) {
  const count = moves || 0;
  // Translators: "It" is a move that could be played, here and in the next few.
  if (fate === "win" && count > 1) return plural("It wins in {count} move.", "It wins in {count} moves.", count);
  if (fate === "win") return t("It wins at once.");
  if (fate === "loss" && count > 1) return plural("It loses in {count} move.", "It loses in {count} moves.", count);
  if (fate === "loss") return t("It loses at once.");
  if (fate === "draw") return t("It draws.");
  return fate ? t("The search can't tell where it leads.") : "";
}

/**
 * Describes a line of a badge, squeezed if it would be too wide.
 * @param {string} words
 * @param {number} y
 */
function lineOf(words, y) {
  const squeezed = words.length > MOST_LETTERS && { textLength: TEXT_WIDTH, lengthAdjust: "spacingAndGlyphs" };
  return h("text", { y, ...squeezed }, words);
}

/**
 * Describes the badge, which has words as well as a colour.
 * @param {Schemas["Option"]} option
 */
export function badge({ fate, moves }) {
  if (!fate) return arrowHead();
  // Translators: A badge's second line, as "Wins / in 3" moves.
  const later = t("in {moves}", { moves: moves || 0 });
  // Translators: A badge's second line, as "Wins / now".
  const now = t("now");
  const when = moves !== null && (moves > (fate === "win" ? 1 : 0) ? later : now);
  return h(
    "g.badge",
    { class: fate },
    h("rect", { x: -47, y: -41, width: 94, height: 82, rx: 18 }),
    lineOf(FATES[fate], when ? -6 : 10),
    when && lineOf(when, 26),
  );
}
