// @ts-check
// What the pages of the records have in common: when to ask again, and how a match and a player are named.
import { VARIANTS } from "../game/terms.js";
import { h, kept, redraw } from "../shared/view.js";

const SPARING_MS = 1500; // every drop changes the records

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

/** @param {string} moment */
export const inWords = (moment) =>
  new Date(moment).toLocaleString([], {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {StoredMatch} match */
export function describeMatch(match) {
  const { round_count, hints, score } = match;
  const isDecided = score.A + score.B > 0 || match.rounds.some(({ result }) => result === "draw");
  const isOver = match.first_to ? match.winner : isDecided;
  const facts = [
    inWords(match.started_at),
    new Map(VARIANTS).get(match.variant),
    round_count === 1 ? "1\u00a0round" : `${round_count}\u00a0rounds`,
    match.against,
    hints > 0 && (hints === 1 ? "1\u00a0hint" : `${hints}\u00a0hints`),
    !isOver && "unfinished",
  ];
  return facts.filter(Boolean).join(" · ");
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
  const headings = [title, "Won", "Drawn", "Lost"].map((heading) => h("th", { scope: "col" }, heading));
  const rows = tallies.map(({ name, wins, draws, losses }) => {
    const counts = [wins, draws, losses].map((count) => h("td", {}, count));
    return h("tr", { key: name }, h("th", { scope: "row" }, h("span.unbroken", {}, playerLink(name, event))), counts);
  });
  return h("table.results", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
