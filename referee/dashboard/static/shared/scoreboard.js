// @ts-check
// Describes who is playing, the score, whose turn it is, and whether the referee can see.
import { link } from "./api.js";
import { discIcon } from "./board.js";
import { h } from "./view.js";
import { facts, onOneLine, plural, t } from "./words.js";

export const SIDES = /** @type {const} */ (["A", "B"]);
const LONG = 14;
const LONG_FOR_A_PHONE = 10;
const CUP =
  "M18 6h28v6h10v8c0 8-6 13-13 14-2 4-5 6-8 7v7h9v8H20v-8h9v-7c-3-1-6-3-8-7-7-1-13-6-13-14v-8h10zm0 11h-5v3c0 4 2 7 6 8zm28 0-1 11c4-1 6-4 6-8v-3z";

/** @param {{ names: string[] }} side */
export const nameOf = (side) => side.names.join(" & ");

/**
 * Says what has been won, if the referee is sure of it.
 * @param {State} state
 */
export function victoryOf({ winner, match_winner, paused, unsure_round, round }) {
  if (!winner || paused || unsure_round === round) return null;
  return match_winner ? "match" : "round";
}

/**
 * Says whether the referee sees all that it needs to, and has nothing to ask for.
 * @param {State} state
 */
export const isWell = ({ status, paused, poor_view }) =>
  (status === "watching" || status === "round_over") && !paused && !poor_view;

/**
 * Describes a card for each side, once there is a name or a colour to put on one.
 * @param {State} state
 */
export function sideCards(state, { brief = false } = {}) {
  /** @param {Side} key */
  const sideCard = (key) => {
    const side = state.sides[key];
    const colour = side.named && !state.first ? null : side.colour;
    const name = nameOf(side);
    // Translators: How many a side has left, in small type under its name.
    const discs = plural("{count} disc", "{count} discs", side.discs_left);
    // Translators: A side's score in rounds, for a screen reader.
    const wins = plural("{count} won", "{count} won", side.wins);
    const hasScore = !brief || state.first_to !== 1;
    return h(
      "div.side",
      { class: key === (state.winner || state.turn) && "up" },
      discIcon(key, colour),
      h("strong", { class: name.length > LONG && "long" }, h("span.unbroken", {}, name)),
      h("small", {}, facts(side.named && colour && colour.text, !brief && onOneLine(discs))),
      hasScore && h("span.wins", { role: "img", "aria-label": wins }, side.wins),
    );
  };
  const isKnown = SIDES.some((key) => state.sides[key].named || state.sides[key].colour);
  const hasLongName = SIDES.some((key) => nameOf(state.sides[key]).length > LONG_FOR_A_PHONE);
  return isKnown && h("div.sides", { class: hasLongName && !brief && "wordy" }, SIDES.map(sideCard));
}

/**
 * Describes whose turn it is, or who has won, and the terms of the match.
 * @param {State} state
 */
export function headline(state, { brief = false } = {}) {
  const { first_to, winner, rehearsal } = state;
  const title = rehearsal && rehearsal.asked ? t("Rehearsal") : state.paused ? t("Paused") : state.headline;
  // Translators: How many rounds win the match, as in "Four in a Row · round 2 · first to 3".
  const length = first_to && plural("first to {count}", "first to {count}", first_to);
  // Translators: As in "Four in a Row · round 2 · first to 3".
  const round = t("round {number}", { number: state.round });
  // Translators: Said of a round whose discs were let stand against the rules, after "round 2 · ".
  const irregular = state.irregular && t("irregular");
  const terms = brief
    ? [state.variant !== "classic" && state.variant_text, first_to !== 1 && length]
    : [state.variant_text, round, length, irregular];
  const victory = victoryOf(state);
  return h(
    "div.headline",
    { class: victory && `won ${victory}` },
    victory === "match" && h("svg.cup", { viewBox: "0 0 64 62", "aria-hidden": "true" }, h("path", { d: CUP })),
    victory === "round" && winner && discIcon(winner, state.sides[winner].colour),
    h("h1", { "aria-live": "polite", class: title.length > 2 * LONG && "long" }, h("span.unbroken", {}, title)),
    h("p.quiet", {}, facts(...terms)),
  );
}

/**
 * Describes how the referee stands. While the link is lost, it does not claim that all is well.
 * @param {State} state
 */
export function statusLine(state) {
  if (isWell(state) && link.isLost) return null;
  const words = state.result && state.foul && !state.paused ? state.foul.text : state.status_text;
  return h("p.pill", { role: "status", class: isWell(state) && !state.foul && "well" }, words);
}
