// @ts-check
// The host's choice of language for the TV, the voice and the keepsake.
import { attempt } from "../shared/api.js";
import { button, card, field, warning } from "../shared/controls.js";
import { remembered } from "../shared/dom.js";
import { languageOptions } from "../shared/language-choice.js";
import { ignoreSecondTap } from "../shared/taps.js";
import { h } from "../shared/view.js";
import { language, languages, t } from "../shared/words.js";

const KEY = `TV language beside ${language}`;

/** Whether the host has said, on a page in this language, which one the TV is to have. */
let hasChosen = Boolean(remembered(KEY));

function noteChoice() {
  hasChosen = true;
  remembered(KEY, "chosen");
}

/** @param {string} code */
async function choose(code) {
  const isTaken = Boolean(await attempt("PUT", "language", { language: code }));
  if (isTaken) noteChoice();
  return isTaken;
}

/**
 * Describes the offer of the page's own language for the TV. Once it has been answered, it is not made again.
 * @param {State} state
 */
export function languageOffer(state) {
  if (state.language === language || hasChosen) return null;
  const decline = () => {
    ignoreSecondTap();
    noteChoice();
  };
  return h(
    "section.card.stack.offer",
    {},
    h("p", {}, t("Which language should the TV and the voice use?")),
    h(
      "div.bar",
      {},
      button(languages[language], () => choose(language)),
      button(languages[state.language], decline, { lang: state.language }),
    ),
  );
}

/** @param {State} state */
export function languageCard(state) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = async ({ target }) => {
    if (!(await choose(target.value))) target.value = state.language;
  };
  const menu = h("select", { value: state.language, onchange }, languageOptions());
  return card(
    t("Language"),
    field(t("For the TV, the voice and the keepsake"), menu),
    warning(state.switches.speak.trouble),
    h("p.quiet", {}, t("Each phone has its own language, under the globe at the top of the page.")),
    h("p.quiet", {}, t("The translations were made by an AI model, and no native speaker has checked them.")),
  );
}
