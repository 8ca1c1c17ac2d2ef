// @ts-check
// Gives views the answers of routes. A view says what it needs, and is drawn again when that has come.
import { link, request } from "./api.js";
import { kept, redraw } from "./view.js";

const RETRY_MS = 3000;
const TOO_MANY_REQUESTS = 429;

/** @typedef {{ answer?: any, error?: Refusal, version?: string, isAsking?: boolean }} Entry */

/**
 * Gives the latest `answer` to a GET, and its `error` if the last try failed. Both are undefined at first.
 *
 * It asks again after a mishap or a lost link, and whenever one of the `versions` changes. What no view wants is forgotten.
 * @param {string} path under /api
 * @param {...unknown} versions whatever changes when the answer may have, such as `state.records_revision`
 * @returns {{ answer?: any, error?: Refusal }}
 */
export function fetched(path, ...versions) {
  const entry = kept(`GET ${path}`, () => /** @type {Entry} */ ({}));
  const version = JSON.stringify([link.connections, versions]);
  if (entry.version !== version && !entry.isAsking) {
    entry.version = version;
    ask(path, entry);
  }
  return entry;
}

/**
 * @param {string} path
 * @param {Entry} entry
 */
async function ask(path, entry) {
  entry.isAsking = true;
  try {
    entry.answer = await request("GET", path);
    entry.error = undefined;
  } catch (error) {
    entry.error = /** @type {Refusal} */ (error);
    const { status } = entry.error;
    if (status && status !== TOO_MANY_REQUESTS) {
      entry.answer = undefined; // the referee has said no, so the last answer no longer holds
    } else {
      setTimeout(() => askAgain(entry), RETRY_MS);
    }
  }
  entry.isAsking = false;
  redraw();
}

/** @param {Entry} entry */
function askAgain(entry) {
  if (link.isLost) return; // its return asks for everything
  entry.version = undefined;
  redraw();
}
