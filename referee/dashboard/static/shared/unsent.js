// @ts-check
// Knows what would be lost if the page were left now: a file on its way, or something typed.

let sendings = 0;
/** @type {Set<HTMLInputElement>} */
const typedIn = new Set();

/**
 * Has the browser ask before the page is left, until something has been sent.
 * @template Answer
 * @param {Promise<Answer>} sending
 */
export function whileSending(sending) {
  sendings += 1;
  return sending.finally(() => {
    sendings -= 1;
  });
}

/** Says whether a file is on its way, or a box on the page still has something that was typed into it. */
export const hasUnsent = () => sendings > 0 || [...typedIn].some((box) => box.isConnected && box.value);

addEventListener("beforeunload", (event) => sendings && event.preventDefault());
addEventListener("input", (event) => {
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (box.matches("textarea, [type=text]")) typedIn.add(box);
});
