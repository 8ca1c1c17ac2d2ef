// @ts-check
// One player's games, their head-to-heads, and their share of best moves over time.
import { card, unfolding, warning } from "../shared/controls.js";
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { dateAndTime, percent, plural, t } from "../shared/words.js";
import { recordsVersion, talliesTable } from "./records.js";

/** @typedef {Schemas["PlayerGame"]} Game */

const MOST_GAMES = 1000;
const PAGE = 20;
const MOST_CHARTED = 10; // each takes the coach a few seconds

/** @param {Game} game */
const linkTo = ({ match_id, round }) => `#/match/${match_id}/${round}`;

/** @param {Game} game */
function resultInWords({ result, rivals }) {
  const names = rivals.join(" & ");
  // Translators: How one game of a player's went, in a list of them.
  if (result === "won") return t("Beat {names}", { names });
  return result === "drawn" ? t("Drew with {names}", { names }) : t("Lost to {names}", { names });
}

/** @param {Standing} standing */
function tallies({ wins, draws, losses }) {
  /** @type {(count: number, label: string) => unknown} */
  const tally = (count, label) => h("li.card", {}, h("b", {}, count), label);
  return h(
    "ul.tallies",
    {},
    // Translators: This and the next two stand under a large number of rounds.
    tally(wins, plural("won", "won", wins)),
    tally(draws, plural("drawn", "drawn", draws)),
    tally(losses, plural("lost", "lost", losses)),
  );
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
    const figure = share === undefined ? "" : percent(share);
    const label = [figure, resultInWords(game), dateAndTime(game.started_at)].filter(Boolean).join(", ");
    const bar = h("i", { class: game.result, style: { "--share": share || 0 } });
    const attributes = { href: linkTo(game), "aria-label": label, title: label };
    return h("li", { key: linkTo(game) }, h("a", attributes, h("span", {}, figure), bar));
  });
  return card(
    t("Share of best moves"),
    h("ol.chart", {}, items),
    h(
      "p.quiet",
      {},
      isWorking ? t("Working it out…") : t("A bar for each game, the latest on the right. Wins are solid."),
    ),
    [...limits].map((limit) => limit && h("p.quiet", {}, limit)),
  );
}

/** @param {Game} game */
function gameRow(game) {
  const words = [h("strong", {}, resultInWords(game)), h("span.quiet", {}, dateAndTime(game.started_at))];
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
          standing && card(t("Head to head"), talliesTable(t("Against"), standing.against, event)),
        ),
        card(
          t("Games"),
          h("ul.games", {}, games.slice(0, count).map(gameRow)),
          games.length > count && unfolding(t("Older games"), showOlder),
        ),
      ];
    return h(
      "div.stack",
      {},
      // Translators: The heading of the page of a player who has no name.
      h("h1", {}, name || t("Nobody")),
      warning(error && error.message),
      record
        ? h("div.columns", {}, record)
        : games && h("p.quiet", {}, t("No game of theirs has been played to its end.")),
    );
  };
}
