// @ts-check
// A league's table, and its grid of who has played whom.
import { h } from "../shared/view.js";
import { language, t, within } from "../shared/words.js";

/** @typedef {Schemas["LeagueRow"]} Row */

/** @param {Row[]} rows */
export function leagueTable(rows) {
  // Translators: The headings of a table's narrow columns: about 6 letters each, so abbreviate if need be.
  const counts = [within("column", "Played"), within("column", "Won"), within("column", "Points")];
  const headings = [t("Player"), ...counts].map((heading) => h("th", { scope: "col" }, heading));
  /** @param {Row} row */
  const line = ({ place, name, won, lost, points, has_left }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        // Translators: A player who has left the league.
        h("div.entrant.fitted", {}, h("i", {}, place), h("bdi", {}, has_left ? t("{name} (left)", { name }) : name)),
      ),
      [won + lost, won, points].map((count) => h("td", {}, count)),
    );
  return h("table.league", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line)));
}

/**
 * In the order of the names, which no result changes under a finger. With `onPair`, an unplayed match is a button.
 * @param {Row[]} table
 * @param {string[]} playing
 * @param {((pair: string[]) => void) | false} onPair
 */
export function leagueGrid(table, playing, onPair) {
  const rows = [...table].sort((one, other) => one.name.localeCompare(other.name, language));
  /**
   * @param {Row} own
   * @param {Row} rival
   */
  const content = (own, rival) => {
    const pair = [own.name, rival.name];
    if (own.beaten.includes(rival.name)) return h("b.won", {}, within("cell", "Won"));
    // Translators: In a small cell of the grid of who has played whom, as "Won" and "Now" are.
    if (rival.beaten.includes(own.name)) return within("cell", "Lost");
    if (!own.to_meet.includes(rival.name)) return "–";
    if (pair.every((name) => playing.includes(name))) return h("b", {}, within("cell", "Now"));
    const label = t("Call {first} and {second}", { first: own.name, second: rival.name });
    // Translators: A small button that calls two players to the frame.
    return onPair && h("button", { "aria-label": label, onclick: () => onPair(pair) }, within("cell", "Call"));
  };
  const heading = (/** @type {Row} */ { name }, /** @type {string} */ scope) => h("th", { scope }, h("bdi", {}, name));
  const body = rows.map((own) =>
    h(
      "tr",
      {},
      heading(own, "row"),
      rows.map((rival) => h("td", {}, content(own, rival))),
    ),
  );
  const head = h(
    "tr",
    {},
    h("td"),
    rows.map((row) => heading(row, "col")),
  );
  const grid = h("table", {}, h("thead", {}, head), h("tbody", {}, body));
  return h("div.meetings", { role: "group", "aria-label": t("Who has played whom"), tabindex: 0 }, grid);
}
