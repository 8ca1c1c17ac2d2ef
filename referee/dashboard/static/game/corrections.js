// @ts-check
// Sends corrections. Whatever is done can be undone from the message that confirms it.
// Each says which state it was made on, so that a double tap or a disc that lands meanwhile can't change its meaning.
import { attempt } from "../shared/api.js";
import { button, mainButton } from "../shared/controls.js";
import { toast } from "../shared/dialog.js";
import { ignoreSecondTap } from "../shared/taps.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

// The others leave the stacks as they should be, so there is nothing to let stand.
const MAY_STAND = ["out_of_turn", "disc_removed", "floating_disc", "board_shifted"];

/**
 * Makes a correction, and says whether it was taken.
 * @param {State} seen the state that the person had before them
 * @param {{ kind: string, [field: string]: unknown }} correction
 * @param {string} done what to say afterwards
 */
export async function correct(seen, correction, done) {
  /** @type {State | undefined} */
  const state = await attempt("POST", "corrections", { ...correction, revision: seen.revision });
  if (state) toast(done, correction.kind !== "undo" && undoButton(state));
  return Boolean(state);
}

/** @param {State} state as it was before the undo */
export const sayUndone = ({ undo_name }) => t("Undone: {call}.", { call: undo_name ?? "" });

/**
 * Describes a button that takes back the last call or correction, if there is one.
 * @param {State} state
 */
export function undoButton(state) {
  // Translators: {call} names what is taken back, as "the drop by Ann in column 3" or "skipping Bo". Put it after a
  // colon if it would need another case.
  const name = state.undo_name && t("Undo {call}", { call: state.undo_name });
  const undo = () => correct(state, { kind: "undo" }, sayUndone(state));
  // Translators: A button, one of four side by side on a phone.
  return button(t("Undo"), undo, { "aria-label": name, title: name, disabled: !state.undo });
}

/** @param {State} state */
export const letItStand = (state) => correct(state, { kind: "accept" }, t("The discs stand as they lie."));

export function openCorrecting() {
  ignoreSecondTap();
  location.hash = "#/correct";
}

/**
 * Describes the host's ways on from a foul.
 * @param {State} state
 * @param {() => void} close
 */
export function foulChoices(state, close) {
  const { foul } = state;
  const settleOtherwise = () => {
    close();
    openCorrecting();
  };
  return [
    mainButton(t("We'll put it right"), close),
    h(
      "div.bar",
      {},
      foul && button(t("That was no foul"), () => correct(state, { kind: "undo" }, t("The foul is taken back."))),
      // Translators: A button that accepts the discs as they lie, although a rule was broken.
      (!foul || MAY_STAND.includes(foul.kind)) && button(t("Let it stand"), () => letItStand(state)),
      // Translators: A verb. This button, one of four side by side on a phone, opens the page for putting calls right.
      button(t("Correct"), settleOtherwise),
    ),
  ];
}
