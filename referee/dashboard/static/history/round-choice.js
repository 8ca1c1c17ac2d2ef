// @ts-check
// Chooses a round of a match, which may have thousands.
import { button, field } from "../shared/controls.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

const MOST_TABS = 5;

/**
 * Describes a tab for each round near the one shown, and a box for any other.
 * @param {number} shown
 * @param {number} count
 * @param {(round: number) => void} onChoice
 */
export function roundChoice(shown, count, onChoice) {
  const first = Math.max(1, Math.min(shown - Math.floor(MOST_TABS / 2), count - MOST_TABS + 1));
  const tabs = Array.from({ length: Math.min(count, MOST_TABS) }, (_, index) => first + index).map((round) =>
    button(t("Round {number}", { number: round }), () => onChoice(round), {
      key: round,
      "aria-pressed": String(round === shown),
    }),
  );
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => target.value && target.reportValidity() && onChoice(target.valueAsNumber);
  const box = h("input", { type: "number", min: 1, max: count, value: shown, onchange });
  return h(
    "div.row.rounds",
    {},
    tabs,
    count > MOST_TABS && field(t("Go to a round, of {total}", { total: count }), box),
  );
}
