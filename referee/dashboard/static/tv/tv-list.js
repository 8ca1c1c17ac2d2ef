// @ts-check
// For the TV: who is next, and between games who has won most.
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";

const MOST_WAITING = 3;
const MOST_STANDINGS = 3;

/** @param {ListState} list */
function whoIsNext({ is_contest, next_text, streak_text, players, called, champions }) {
  const line = is_contest ? [] : players.slice(called.length ? 2 : players.length);
  const later = line.filter((name) => !next_text.includes(name));
  const [names, others] = [later.slice(0, MOST_WAITING).join(", "), later.length - MOST_WAITING];
  const isNews = next_text !== "Nobody is waiting";
  return [
    isNews && h("h2", { class: champions.length > 0 && "champion" }, h("span.unbroken", {}, next_text)),
    later.length > 0 && h("p", {}, others > 0 ? `Then ${names} and ${others} more` : `Then ${names}`),
    called.length > 0 && streak_text && h("p.streak", {}, streak_text),
  ];
}

/** @param {State} state */
function leaders({ event, records_revision }) {
  /** @type {Standing[]} */
  const standings = fetched(`standings?today=${!event}`, records_revision, event).answer || [];
  const rows = standings
    .filter(({ wins }) => wins)
    .slice(0, MOST_STANDINGS)
    .map(({ name, wins }) => h("li", {}, h("span", {}, name), h("b", {}, wins)));
  const title = event ? "Most wins" : "Most wins today";
  return rows.length > 0 && h("div.today", {}, h("h3", {}, title), h("ol", {}, rows));
}

/** @param {State} state */
export function listPanel(state) {
  const list = state.player_list;
  return h("aside", {}, list && whoIsNext(list), !state.plies.length && !(list && list.league) && leaders(state));
}
