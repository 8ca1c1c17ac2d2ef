// @ts-check
// Lets each device choose its own language, by a globe and the languages' own names, which need no reading of this one.
import { openConfirmation } from "./dialog.js";
import { hasUnsent } from "./unsent.js";
import { h } from "./view.js";
import { language, languages, t } from "./words.js";

const YEAR_S = 365 * 24 * 60 * 60;
const GLOBE = "M12 2a10 10 0 0 0 0 20a10 10 0 0 0 0-20c-6 5-6 15 0 20c6-5 6-15 0-20M3 9h18M3 15h18";

/** @param {string} code */
function changeTo(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 14 has no `cookieStore`.
  document.cookie = `language=${code}; path=/; max-age=${YEAR_S}; samesite=lax`;
  history.replaceState(history.state, "", addressAsking(code));
  location.reload();
  return true;
}

/**
 * Gives this page's address with a language, which then holds even in a browser that keeps no cookies.
 * @param {string} code
 */
const addressAsking = (code) => `${location.pathname}?language=${code}${location.hash}`;

/** Takes all but a choice of language out of the address, since the key is in a cookie by now. */
export function tidyAddress() {
  const isAsked = new URLSearchParams(location.search).has("language");
  history.replaceState(history.state, "", isAsked ? addressAsking(language) : location.pathname + location.hash);
}

/** @param {{ target: HTMLSelectElement }} event */
function onchange({ target }) {
  const code = target.value;
  target.value = language; // which it is until the page has loaded again
  if (!hasUnsent()) return changeTo(code);
  const words = t("The page loads again, and loses what you have typed or are still sending.");
  return openConfirmation(t("Change the language?"), words, languages[code], () => changeTo(code));
}

/** Describes an option for each language, in that language. */
export const languageOptions = () =>
  Object.entries(languages).map(([code, name]) => h("option", { key: code, value: code, lang: code }, name));

/** Describes the globe, over which lies the browser's own menu. */
export const languageChoice = () =>
  h(
    "div.language",
    {},
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: GLOBE })),
    h("span", { "aria-hidden": "true" }, languages[language]),
    h("select", { "aria-label": t("Language"), value: language, onchange }, languageOptions()),
  );
