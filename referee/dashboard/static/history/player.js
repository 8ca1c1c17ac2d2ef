// @ts-check
// One player's games, their head-to-heads, and their share of best moves over time.
import { card, unfolding, warning } from "../shared/controls.js";
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { inWords, recordsVersion, talliesTable } from "./records.js";

/** @typedef {Schemas["PlayerGame"]} Game */

const MOST_GAMES = 1000;
const PAGE = 20;
const MOST_CHARTED = 10; // each takes the coach a few seconds

/** @param {Game} game */
const linkTo = ({ match_id, round }) => `#/match/${match_id}/${round}`;

/** @param {Game} game */
function resultInWords({ result, rivals }) {
  const names = rivals.join(" & ");
  return { won: `Beat ${names}`, drawn: `Drew with ${names}`, lost: `Lost to ${names}` }[result];
}

/** @param {Standing} standing */
function tallies({ wins, draws, losses }) {
  /** @type {(count: number, label: string) => unknown} */
  const tally = (count, label) => h("li.card", {}, h("b", {}, count), label);
  return h("ul.tallies", {}, tally(wins, "won"), tally(draws, "drawn"), tally(losses, "lost"));
}

/**
 * Describes a bar for each of the latest games. They are asked for one at a time, the newest first.
 * @param {Game[]} games
 */
function bestMovesChart(games) {
  /** @type {{ game: Game, share?: number }[]} */
  const bars = games.slice(0, MOST_CHARTED).map((game) => ({ game }));
  const limits = new Set();
  let isWorking = false;
  for (const bar of bars) {
    const { answer, error } = fetched(`matches/${bar.game.match_id}/rounds/${bar.game.round}/mistakes`);
    isWorking = !answer && !error;
    if (isWorking) break;
    if (answer) bar.share = answer.best_shares[bar.game.side];
    limits.add(answer ? answer.limit : error && error.message);
  }
  const items = bars.reverse().map(({ game, share }) => {
    const percent = share === undefined ? "" : `${Math.round(100 * share)}%`;
    const label = [percent, resultInWords(game), inWords(game.started_at)].filter(Boolean).join(", ");
    const bar = h("i", { class: game.result, style: { "--share": share || 0 } });
    const attributes = { href: linkTo(game), "aria-label": label, title: label };
    return h("li", { key: linkTo(game) }, h("a", attributes, h("span", {}, percent), bar));
  });
  return card(
    "Share of best moves",
    h("ol.chart", {}, items),
    h("p.quiet", {}, isWorking ? "Working it out…" : "A bar for each game, the latest on the right. Wins are solid."),
    [...limits].map((limit) => limit && h("p.quiet", {}, limit)),
  );
}

/** @param {Game} game */
function gameRow(game) {
  const words = [h("strong", {}, resultInWords(game)), h("span.quiet", {}, inWords(game.started_at))];
  return h("li", { key: linkTo(game) }, h("a", { href: linkTo(game) }, words));
}

/** @param {string} part of an address, which a person may have mistyped */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @type {Route["open"]} */
export function playerPage({ parts: [event = "none", typed = ""] }) {
  const name = decoded(typed);
  let count = PAGE;
  const showOlder = () => {
    count += PAGE;
  };
  return (state) => {
    const version = recordsVersion(state);
    const query = new URLSearchParams({ event, player: name, limit: String(MOST_GAMES) });
    /** @type {{ answer?: Game[], error?: Refusal }} */
    const { answer: games, error } = fetched(`games?${query}`, version);
    /** @type {Standing[]} */
    const standings = fetched(`standings?${new URLSearchParams({ event })}`, version).answer || [];
    const standing = standings.find((each) => each.name === name);
    const record = games &&
      games.length > 0 && [
        h(
          "div.stack",
          {},
          standing && tallies(standing),
          bestMovesChart(games),
          standing && card("Head to head", talliesTable("Against", standing.against, event)),
        ),
        card(
          "Games",
          h("ul.games", {}, games.slice(0, count).map(gameRow)),
          games.length > count && unfolding("Older games", showOlder),
        ),
      ];
    return h(
      "div.stack",
      {},
      h("h1", {}, name || "Nobody"),
      warning(error && error.message),
      record
        ? h("div.columns", {}, record)
        : games && h("p.quiet", {}, "No game of theirs has been played to its end."),
    );
  };
}
