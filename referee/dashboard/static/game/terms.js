// @ts-check
// The games and the lengths of match that a form can offer.

/** @type {[string, string][]} */
export const VARIANTS = [
  ["classic", "Four in a Row"],
  ["five", "Five in a Row"],
  ["pop-out", "Pop Out"],
];
export const LENGTHS = [["", "No limit"], ...[1, 2, 3, 4, 5, 7, 10].map((wins) => [wins, `First to ${wins}`])];
