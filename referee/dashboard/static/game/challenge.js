// @ts-check
// Playing the referee, and asking for a hint.
import { attempt } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { openDialog, toast } from "../shared/dialog.js";
import { field, html, select } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";
import { seen } from "../shared/taps.js";
import { t } from "../shared/words.js";
import { VARIANTS } from "./terms.js";

const LEVELS = [
  // Translators: "It" is the referee, as an opponent.
  ["easy", t("Easy: it makes mistakes")],
  ["medium", t("Medium: it watches every line")],
  ["hard", t("Hard: it plans ahead")],
];

/**
 * @param {State} state
 * @param {string} [known] the player's name
 */
export function openChallenge(state, known = state.against ? state.players[0] : "") {
  const name = html("input", { type: "text", maxlength: 40, autocomplete: "given-name", value: known });
  const [level, variant] = [select(LEVELS, state.against), select(VARIANTS, state.variant)];
  const start = async () => {
    const asked = { name: name.value, level: level.value, variant: variant.value };
    if (!(await submit(form, { name }, "POST", "challenge", seen(asked)))) return;
    dialog.close();
    toast(t("You go first, with either colour. Then drop the referee's disc where it asks."));
  };
  const fields = [field(t("Your name, if you like"), name), field(t("Level"), level), field(t("Game"), variant)];
  const form = formOf(start, fields, html("button.primary", {}, t("Start the game")));
  const dialog = openDialog(t("Play the referee"), form);
}

/** @param {State} state */
// Translators: A button that asks for one, one of four side by side on a phone.
export const hintButton = ({ may_hint }) => button(t("Hint"), () => attempt("POST", "hints"), { disabled: !may_hint });
