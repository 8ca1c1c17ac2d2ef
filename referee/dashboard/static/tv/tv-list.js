// @ts-check
// For the TV: who is next, and between games who has won most.
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { plural, t } from "../shared/words.js";

const MOST_WAITING = 3;
const MOST_STANDINGS = 3;

/** @param {string[]} later */
function whoFollows(later) {
  const names = later.slice(0, MOST_WAITING).join(", ");
  const others = later.length - MOST_WAITING;
  // Translators: Who follows the next player in the line. {names} is as "Ann, Bo, Cy".
  if (others > 0) return plural("Then {names} and {count} more", "Then {names} and {count} more", others, { names });
  return t("Then {names}", { names });
}

/** @param {ListState} list */
function whoIsNext({ has_next, next_text, later, streak_text, called, champions }) {
  return [
    has_next && h("h2", { class: champions.length > 0 && "champion" }, h("span.unbroken", {}, next_text)),
    later.length > 0 && h("p", {}, whoFollows(later)),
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
  const title = event ? t("Most wins") : t("Most wins today");
  return rows.length > 0 && h("div.today", {}, h("h3", {}, title), h("ol", {}, rows));
}

/** @param {State} state */
export function listPanel(state) {
  const list = state.player_list;
  return h("aside", {}, list && whoIsNext(list), !state.plies.length && !(list && list.league) && leaders(state));
}
