// @ts-check
// For the TV: who is next, and between games who has won most.
import { request } from "../shared/api.js";
import { html, put, whenChanged } from "../shared/dom.js";

const MOST_WAITING = 3;
const MOST_STANDINGS = 3;

/** @param {ListState} list */
function listParts({ is_contest, next_text, streak_text, players, called, champions }) {
  const line = is_contest ? [] : players.slice(called.length ? 2 : players.length);
  const later = line.filter((name) => !next_text.includes(name));
  const more = later.length > MOST_WAITING ? ` and ${later.length - MOST_WAITING} more` : "";
  const isNews = next_text !== "Nobody is waiting";
  return [
    isNews && html(champions.length ? "h2.champion" : "h2", {}, next_text),
    later.length > 0 && html("p", {}, `Then ${later.slice(0, MOST_WAITING).join(", ")}${more}`),
    called.length > 0 && streak_text && html("p.streak", {}, streak_text),
  ];
}

/**
 * @param {Standing[]} standings
 * @param {string} title
 */
function leaderParts(standings, title) {
  /** @param {Standing} standing */
  const row = ({ name, wins }) => html("li", {}, html("span", {}, name), html("b", {}, wins));
  const leaders = standings.filter(({ wins }) => wins).slice(0, MOST_STANDINGS);
  return leaders.length > 0 && [html("h3", {}, title), html("ol", {}, leaders.map(row))];
}

export function createListPanel() {
  const [list, leaders] = [html("div.next"), html("div.today")];
  const showList = whenChanged((/** @type {ListState | null} */ state) => put(list, state && listParts(state)));
  const showLeaders = whenChanged(async (/** @type {boolean} */ inEvent, /** @type {unknown} */ wanted) => {
    const standings = wanted ? await request("GET", `standings?today=${!inEvent}`).catch(() => []) : [];
    put(leaders, leaderParts(standings, inEvent ? "Most wins" : "Most wins today"));
  });
  /** @param {State} state */
  const show = ({ player_list, event, plies, records_revision, links_lost }) => {
    showList(player_list);
    showLeaders(Boolean(event), !plies.length && !player_list?.league && [records_revision, event, links_lost]);
  };
  return { element: html("aside", {}, list, leaders), show };
}
