// @ts-check
// What the pages of the records have in common: when to ask again, and how a match and a player are named.
import { VARIANTS } from "../game/terms.js";
import { h, kept, redraw } from "../shared/view.js";
import { dateAndTime, facts, onOneLine, plural, t, within } from "../shared/words.js";

const SPARING_MS = 1500; // every drop changes the records
const LEVELS = {
  easy: within("level", "easy"),
  medium: within("level", "medium"),
  hard: within("level", "hard"),
};

/**
 * Gives a version for `fetched` that follows the records, whoever changes them, but no faster than is useful.
 * @param {State} state
 */
export function recordsVersion({ records_revision, event, clip }) {
  const latest = JSON.stringify([records_revision, event && event.uid, clip]);
  const followed = kept("records", () => ({ version: "", isResting: false }));
  if (followed.version !== latest && !followed.isResting) {
    followed.version = latest;
    followed.isResting = true;
    setTimeout(() => {
      followed.isResting = false;
      redraw();
    }, SPARING_MS);
  }
  return followed.version;
}

/** @param {StoredMatch} match */
export function describeMatch(match) {
  const { round_count, hints, score } = match;
  const isDecided = score.A + score.B > 0 || match.rounds.some(({ result }) => result === "draw");
  const isOver = match.first_to ? match.winner : isDecided;
  return facts(
    dateAndTime(match.started_at),
    new Map(VARIANTS).get(match.variant),
    onOneLine(plural("{count} round", "{count} rounds", round_count)),
    match.against && LEVELS[match.against],
    hints > 0 && onOneLine(plural("{count} hint", "{count} hints", hints)),
    // Translators: Said of a match, after its date and "2 rounds · ".
    !isOver && t("unfinished"),
  );
}

/**
 * Describes a name that opens its player's page.
 * @param {string} name
 * @param {string} event the uid of theirs, or "none"
 */
export const playerLink = (name, event) => h("a", { href: `#/player/${event}/${encodeURIComponent(name)}` }, name);

/**
 * Describes a table of rounds won, drawn and lost, in which each name opens its player's page.
 * @param {string} title of the names
 * @param {Schemas["Tally"][]} tallies
 * @param {string} event
 */
export function talliesTable(title, tallies, event) {
  // Translators: The headings of a table's narrow columns: about 6 letters each, so abbreviate if need be.
  const results = [within("column", "Won"), within("column", "Drawn"), within("column", "Lost")];
  const headings = [title, ...results].map((heading) => h("th", { scope: "col" }, heading));
  const rows = tallies.map(({ name, wins, draws, losses }) => {
    const counts = [wins, draws, losses].map((count) => h("td", {}, count));
    return h("tr", { key: name }, h("th", { scope: "row" }, h("span.unbroken", {}, playerLink(name, event))), counts);
  });
  return h("table.results", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
