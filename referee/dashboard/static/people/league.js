// @ts-check
// A league's table, and its grid of who has played whom.
import { html } from "../shared/dom.js";

/** @typedef {Schemas["LeagueRow"]} Row */

/** @param {Row[]} rows */
export function leagueTable(rows) {
  const headings = ["Player", "Played", "Won", "Points"].map((heading) => html("th", { scope: "col" }, heading));
  /** @param {Row} row */
  const line = ({ place, name, won, lost, points, has_left }) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        html("div.fitted", {}, html("i", {}, place), html("bdi", {}, name, has_left && " (left)")),
      ),
      [won + lost, won, points].map((count) => html("td", {}, count)),
    );
  return html("table.league", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows.map(line)));
}

/**
 * In the order of the names, which no result changes under a finger. With `onPair`, an unplayed match is a button.
 * @param {Row[]} table
 * @param {string[]} playing
 * @param {((pair: string[]) => void) | false} onPair
 */
export function leagueGrid(table, playing, onPair) {
  const rows = [...table].sort((one, other) => one.name.localeCompare(other.name));
  /**
   * @param {Row} own
   * @param {Row} rival
   */
  const content = (own, rival) => {
    const pair = [own.name, rival.name];
    if (own.beaten.includes(rival.name)) return html("b.won", {}, "Won");
    if (rival.beaten.includes(own.name)) return "Lost";
    if (!own.to_meet.includes(rival.name)) return "–";
    if (pair.every((name) => playing.includes(name))) return html("b", {}, "Now");
    const label = `Call ${own.name} and ${rival.name}`;
    return onPair && html("button", { "aria-label": label, onclick: () => onPair(pair) }, "Call");
  };
  const heading = (/** @type {Row} */ { name }, /** @type {string} */ scope) =>
    html("th", { scope }, html("bdi", {}, name));
  const body = rows.map((own) =>
    html(
      "tr",
      {},
      heading(own, "row"),
      rows.map((rival) => html("td", {}, content(own, rival))),
    ),
  );
  const head = html(
    "tr",
    {},
    html("td"),
    rows.map((row) => heading(row, "col")),
  );
  const grid = html("table", {}, html("thead", {}, head), html("tbody", {}, body));
  return html("div.meetings", { role: "group", "aria-label": "Who has played whom", tabindex: 0 }, grid);
}
