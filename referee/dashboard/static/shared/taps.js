// @ts-check
// Keeps a double tap from acting twice, or on whatever the first tap has brought under the finger.

const DOUBLE_TAP_MS = 500;
/** @type {number | undefined} */
let revision;
let timer = 0;

/** For a moment, no button, link, column or disc takes a tap. */
export function ignoreSecondTap() {
  const { classList } = document.documentElement;
  classList.add("tapped");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("tapped"), DOUBLE_TAP_MS);
}

/** @param {State} state */
export function noteRevision(state) {
  revision = state.revision;
  return state;
}

/**
 * A request that says which state it was made on. The referee refuses it if it has been done since.
 * @param {object} body
 */
export const seen = (body) => ({ ...body, revision });
