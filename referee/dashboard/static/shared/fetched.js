// @ts-check
// Gives views the answers of routes. A view says what it needs, and is drawn again when that has come.
import { link, request } from "./api.js";
import { afterEachDrawing, redraw } from "./view.js";

/** @typedef {{ answer?: any, error?: Refusal, version?: string, isAsking?: boolean, isWanted?: boolean }} Entry */

/** @type {Map<string, Entry>} */
const entries = new Map();

/**
 * Gives the latest `answer` to a GET, and its `error` if the last try failed. Both are undefined at first.
 *
 * It asks again after a lost link, and whenever one of the `versions` changes. What no view wants is forgotten.
 * @param {string} path under /api
 * @param {...unknown} versions whatever changes when the answer may have, such as `state.records_revision`
 * @returns {{ answer?: any, error?: Refusal }}
 */
export function fetched(path, ...versions) {
  const entry = entries.get(path) || {};
  const version = JSON.stringify([link.connections, versions]);
  entries.set(path, entry);
  entry.isWanted = true;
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
    if (entry.error.status) entry.answer = undefined; // the referee has said no, so the last answer no longer holds
  }
  entry.isAsking = false;
  redraw();
}

afterEachDrawing(() => {
  for (const [path, entry] of entries) {
    if (!entry.isWanted) entries.delete(path);
    entry.isWanted = false;
  }
});
