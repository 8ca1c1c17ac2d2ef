// @ts-check
// Describes the controls that every view uses.
import { ignoreSecondTap } from "./taps.js";
import { h } from "./view.js";
import { inLanguage } from "./words.js";

/** The attributes of a box for a network address, in which a phone must correct nothing. */
export const ADDRESS_BOX = {
  type: "text",
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: "false",
  inputmode: "url",
};

/**
 * @param {unknown} label
 * @param {(event: Event) => unknown} onclick
 * @param {Record<string, unknown>} attributes such as `{ class: "primary" }`
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/**
 * Describes the button that is most likely to be wanted. A screen has one at most.
 * @param {unknown} label
 * @param {(event: Event) => unknown} onclick
 */
export const mainButton = (label, onclick) => button(label, onclick, { class: "primary" });

/**
 * Describes a button that stays down while it is chosen.
 * @param {unknown} label
 * @param {boolean} isChosen
 * @param {(event: Event) => unknown} onclick
 */
export const toggle = (label, isChosen, onclick) => button(label, onclick, { "aria-pressed": String(isChosen) });

/**
 * @param {string} label
 * @param {string} path under /api
 * @param {Record<string, unknown>} attributes
 */
export const download = (label, path, attributes = {}) =>
  h("a.button", { href: inLanguage(`/api/${path}`), download: "", ...attributes }, label);

/**
 * @param {string} title
 * @param {...unknown} children
 */
export const card = (title, ...children) => h("section.card.stack", {}, h("h2", {}, title), children);

/**
 * @param {string} label
 * @param {unknown} control
 */
export const field = (label, control) => h("label.field", {}, label, control);

/**
 * Describes a line that should be noticed, or nothing if there are no words.
 * @param {string | null | undefined | false} words
 */
export const warning = (words) => words && h("p.pill", { role: "alert" }, words);

/**
 * Describes a choice of one among several.
 * @param {[value: string, label: string][]} choices
 * @param {string} value
 * @param {(value: string) => unknown} onChoice
 */
export function choice(choices, value, onChoice) {
  const options = choices.map(([each, label]) => h("option", { key: each, value: each }, label));
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => onChoice(target.value);
  return h("select", { value, onchange }, options);
}

/**
 * Describes a button that shows more of a list, and so makes way for something else under the finger.
 * @param {string} label
 * @param {() => unknown} showMore
 */
export const unfolding = (label, showMore) =>
  button(label, () => {
    ignoreSecondTap();
    showMore();
  });
