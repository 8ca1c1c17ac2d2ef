// @ts-check
// The recorded matches, the standings, and a place to drop a file.
import { discIcon } from "../shared/board.js";
import { button, card, download, unfolding, warning } from "../shared/controls.js";
import { fetched } from "../shared/fetched.js";
import { currentState } from "../shared/game.js";
import { h } from "../shared/view.js";
import { plural, t } from "../shared/words.js";
import { describeMatch, recordsVersion, talliesTable } from "./records.js";

const PAGE = 20;
const MOST_AT_FIRST = 6; // standings, so that on a phone the matches are not far down

/** @param {StoredMatch} match */
function matchRow(match) {
  /** @param {Side} side */
  const who = (side) =>
    h(
      "span.who",
      { class: side === "B" && "second" },
      discIcon(side, match.colours[side]),
      h("span.unbroken", {}, match.names[side].join(" & ")),
    );
  const isDecided = match.rounds.some(({ result }) => result === "win" || result === "draw");
  const row = [
    who("A"),
    // Translators: "Versus", between two names, as short as it can be.
    isDecided ? h("b", {}, `${match.score.A} – ${match.score.B}`) : h("span", {}, t("v")),
    who("B"),
    h("span.quiet", {}, describeMatch(match)),
    match.unsure.length > 0 && h("span.pill", {}, t("A result needs checking")),
  ];
  return h("li", { key: match.id }, h("a", { href: `#/match/${match.id}` }, row));
}

/**
 * Gives the latest matches of an event, page by page, or undefined until they have all come.
 * @param {string} event
 * @param {number} count
 * @param {unknown} version
 */
function latestMatches(event, count, version) {
  /** @type {StoredMatch[]} */
  const matches = [];
  while (matches.length < count) {
    const before = matches.length ? `&before=${matches[matches.length - 1].id}` : "";
    const { answer } = fetched(`matches?event=${event}&limit=${PAGE}${before}`, version);
    if (!answer) return undefined;
    matches.push(...answer);
    if (answer.length < PAGE) break;
  }
  return matches;
}

/** @type {Route["open"]} */
export function historyPage({ host }) {
  /** @type {{ count: number, chosen?: string, showsEveryone?: boolean, scrolled?: number }} For the way back too. */
  const place = { count: PAGE, ...history.state };
  const uidOf = (/** @type {State} */ { event }) => (event ? event.uid : undefined);
  let open = uidOf(currentState());
  /** @type {{ event: string, matches: StoredMatch[] } | undefined} These stay while others are on their way. */
  let listed;

  /**
   * An event that begins is shown, and one that ends stays in view.
   * @param {State} state
   * @param {Schemas["EventState"][]} events
   */
  const shownEvent = (state, events) => {
    if (uidOf(state) !== open) place.chosen = uidOf(state) || place.chosen || open;
    open = uidOf(state);
    const { chosen } = place;
    return chosen && (chosen === "none" || events.some(({ uid }) => uid === chosen)) ? chosen : open || "none";
  };

  /**
   * @param {Standing[]} table
   * @param {string} event
   */
  const standings = (table, event) => {
    if (!table.length) return h("p.quiet", {}, t("Name the players, and their results add up here."));
    const shown = place.showsEveryone ? table : table.slice(0, MOST_AT_FIRST);
    const names = table.map(({ name }) => name);
    const showEveryone = () => Object.assign(place, { showsEveryone: true });
    return [
      talliesTable(t("Player"), shown, event),
      shown.length < table.length &&
        unfolding(plural("All {count} player", "All {count} players", table.length), showEveryone),
      host && button(t("Respell a name…"), () => host.openRespelling(names, `event=${event}`)),
    ];
  };

  /** @param {StoredMatch[]} matches */
  const matchList = (matches) => {
    const showOlder = () => Object.assign(place, { count: place.count + PAGE });
    return [
      matches.length
        ? h("ul.matches", {}, matches.map(matchRow))
        : h("p.quiet", {}, t("No match has been played yet.")),
      matches.length >= place.count && unfolding(t("Older matches"), showOlder),
    ];
  };

  const rememberPlace = () => history.replaceState({ ...place, scrolled: scrollY }, "");
  const returnToPlace = () => {
    const { scrolled } = place;
    place.scrolled = 0;
    if (scrolled) queueMicrotask(() => scrollTo(0, scrolled)); // once this drawing is on the page
  };

  return (state) => {
    const version = recordsVersion(state);
    const occasions = host ? fetched("occasions", version) : { answer: [] };
    const events = occasions.answer || [];
    const event = shownEvent(state, events);
    const table = occasions.answer ? fetched(`standings?event=${event}`, version) : {};
    const matches = occasions.answer && latestMatches(event, place.count, version);
    if (matches) listed = { event, matches };
    if (matches && table.answer) returnToPlace();
    const error = occasions.error || table.error;
    const choose = (/** @type {string} */ chosen) => Object.assign(place, { chosen, count: PAGE });
    const exports = [
      download(t("Export all as JSON"), "export/json?event=all"),
      download(t("As CSV"), "export/csv?event=all"),
    ];
    const hasRecords = events.length > 0 || (listed && listed.matches.length > 0);
    return h(
      "div.stack",
      { onclick: rememberPlace },
      h("h1", {}, t("History")),
      warning(error && error.message),
      host && host.freshUploads(),
      h(
        "div.columns.history",
        {},
        h(
          "div.stack",
          {},
          host && host.eventsCard(events, event, choose),
          card(t("Standings, in rounds"), table.answer && standings(table.answer, event)),
          host && host.uploadCard(occasions.answer && event),
        ),
        card(
          t("Matches"),
          listed && listed.event === event && matchList(listed.matches),
          host && hasRecords && h("div.row.even", {}, exports),
        ),
      ),
    );
  };
}
