// @ts-check
// Words the pages' messages in the page's language, from the catalogue that comes in the page itself.
// Babel finds a message by its string literals. It misses a call in a template literal, or in another's arguments.

/** @typedef {Record<string, string | number>} Values */
/** @typedef {string | Record<string, string>} Translation A plural has a text for each of the language's forms. */

/** @type {{ languages: Record<string, string>, messages: Record<string, Translation> }} */
const catalogue = JSON.parse(/** @type {HTMLScriptElement} */ (document.getElementById("words")).text);
const messages = new Map(Object.entries(catalogue.messages));

/** The code of the page's language. */
export const language = document.documentElement.lang;

/** Each language's own name, by its code. */
export const languages = catalogue.languages;

/**
 * Says whether a tag such as "de-AT" is of the page's language. Android writes its voices' as "de_AT".
 * @param {string} tag
 */
export const isOwnLanguage = (tag) => tag.toLowerCase().split(/[-_]/)[0] === language;

// Dates and numbers are as the reader's own country writes them, if the browser says. Only the country is taken from its
// tag, since Chromium on a computer with no language set gives "en-US@posix", at which `Intl` throws.
const [country = ""] = /-([A-Z]{2}|\d{3})\b/i.exec(navigator.languages.find(isOwnLanguage) || "") || [];
const locale = language + country;

/**
 * Gives an address whose answer is worded as this page is. The cookie won't do: a TV may share it with the host's page.
 * @param {string} address
 */
export const inLanguage = (address) => `${address}${address.includes("?") ? "&" : "?"}language=${language}`;

const pluralRules = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(locale, { useGrouping: false, maximumFractionDigits: 1 });
const percentages = new Intl.NumberFormat(locale, { style: "percent" });
const moments = new Intl.DateTimeFormat(locale, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/**
 * Puts values in the places of a message that is worded already, and gives its parts. A value may be an element.
 * A place that has no value stays as it is, and no value is ever searched for places.
 * @param {string} text
 * @param {Record<string, unknown>} values
 */
export function partsOf(text, values) {
  return text.split(/(\{\w+\})/).map((part, index) => {
    const value = index % 2 ? values[part.slice(1, -1)] : undefined;
    if (value === undefined) return part;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/**
 * @param {string} id
 * @param {string} english for a message that the catalogue lacks
 * @param {Values} values
 */
function worded(id, english, values) {
  const translation = messages.get(id) || english;
  if (typeof translation === "string") return partsOf(translation, values).join("");
  const form = pluralRules.select(Number(values.count));
  return partsOf(translation[form] || translation.other, values).join("");
}

/**
 * Words a whole message, whose places, such as `{name}`, are filled from `values`.
 * @param {string} english
 * @param {Values} values
 */
export const t = (english, values = {}) => worded(english, english, values);

/**
 * Words a message that depends on a number, which is its `{count}`.
 * @param {string} one
 * @param {string} several
 * @param {number} count
 * @param {Values} values
 */
export const plural = (one, several, count, values = {}) =>
  worded(one, count === 1 ? one : several, { ...values, count });

/**
 * Words a message whose English has another meaning elsewhere.
 * @param {string} context
 * @param {string} english
 * @param {Values} values
 */
export const within = (context, english, values = {}) => worded(`${context}\u0004${english}`, english, values);

/**
 * Lists some names, as "Ann, Bo and Cy". Safari 14 has no `Intl.ListFormat`.
 * @param {readonly string[]} names
 */
export function listed(names) {
  const [most, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  return names.length > 1 ? t("{most} and {last}", { most, last }) : names.join("");
}

/**
 * Sets whole sentences one after another. One that is false, null or empty is left out.
 * @param {...unknown} all
 */
export const sentences = (...all) => all.filter(Boolean).join(" ");

/**
 * Sets short facts side by side. One that is false, null or empty is left out.
 * @param {...unknown} all
 */
export const facts = (...all) => all.filter(Boolean).join(" · ");

/**
 * Keeps a number and its noun from being parted at the end of a line.
 * @param {string} words
 */
export const onOneLine = (words) => words.replace(/ /g, "\u00a0");

/** @param {number} share from 0 to 1 */
export const percent = (share) => percentages.format(share);

/** @param {string} moment as ISO 8601 has it */
export const dateAndTime = (moment) => moments.format(new Date(moment));
