// @ts-check
// What people should know of a round that is not as the camera alone would have it.
import { nameOf } from "./scoreboard.js";
import { h } from "./view.js";
import { t } from "./words.js";

/**
 * The referee's own correction shows until a later call follows. A host's undo may need some first, and is none.
 * @param {State} state
 */
function ownCorrection({ recent }) {
  const latest = recent.filter((call) => call.t === recent[0].t);
  const byHost = latest.some((call) => call.type === "correction" && !call.by);
  const first = latest.filter((call) => call.by === "referee" || call.corrected).pop();
  return !byHost && first && first.text;
}

/**
 * Describes each notice, the most pressing first.
 * @param {State} state
 */
export function notices(state) {
  const barred = state.result ? [] : state.barred.map((side) => nameOf(state.sides[side]));
  const words = [
    ownCorrection(state),
    state.misplaced,
    ...barred.map((name) =>
      t("A foul made a line for {name}. It is no win, unless the host awards the round.", { name }),
    ),
    state.overruled.length > 0 && t("In the holes with a dashed ring, the host has overruled the camera."),
  ];
  return [
    // Translators: {reason} is a whole sentence.
    ...(state.hint ? [h("p.pill.hint", { role: "alert" }, t("Hint: {reason}", { reason: state.hint.reason }))] : []),
    ...words.filter(Boolean).map((text) => h("p.pill", { role: "alert" }, text)),
  ];
}
