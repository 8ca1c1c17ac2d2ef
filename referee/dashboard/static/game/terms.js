// @ts-check
// The games and the lengths of match that a form can offer.
import { plural, t } from "../shared/words.js";

/** @type {[string, string][]} */
export const VARIANTS = [
  ["classic", t("Four in a Row")],
  ["five", t("Five in a Row")],
  ["pop-out", t("Pop Out")],
];
export const LENGTHS = [
  // Translators: A length of match, in half the width of a phone.
  ["", t("No limit")],
  // Translators: A length of match, by the rounds that win it, in half the width of a phone.
  ...[1, 2, 3, 4, 5, 7, 10].map((wins) => [wins, plural("First to {count}", "First to {count}", wins)]),
];
