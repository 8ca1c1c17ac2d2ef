// @ts-check
// The page of the game being played, as a guest has it, and the parts that the host's has too.
import { clipCard } from "../history/clip.js";
import { guestsPart } from "../people/joining.js";
import { listCard } from "../people/list-card.js";
import { boardView, liveBoard } from "../shared/board.js";
import { card } from "../shared/controls.js";
import { notices } from "../shared/notices.js";
import { headline, isWell, sideCards, statusLine } from "../shared/scoreboard.js";
import { speechButton } from "../shared/speech.js";
import { h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";

const MOST_CALLS = 5;

/** @param {State} state */
export const stage = (state) => h("div.fill.stage", {}, boardView(liveBoard(state)));

/**
 * Describes the status and the notices. That all is well goes without saying while there is other news.
 * @param {State} state
 */
export function news(state) {
  const all = notices(state);
  return [!(isWell(state) && !state.result && all.length > 0) && statusLine(state), all];
}

/**
 * Describes what follows the first screen: the last drop, the list and the latest calls.
 * @param {State} state
 * @param {Host | null} host
 */
export function sidelines(state, host) {
  const { result, clip, recent, match_id: id, round } = state;
  // Translators: It stands under the heading "Calls".
  const calls = recent.length ? recent.slice(0, MOST_CALLS).map((call) => call.text) : [t("None yet.")];
  const items = calls.map((text) => h("li", {}, text));
  const isDecided = result === "win" || result === "draw";
  return [
    isDecided && id && h("a.button", { href: `#/match/${id}/${round}` }, t("Go through it with the coach")),
    result && clip && clipCard(t("The last drop"), clip),
    listCard(state, host),
    // Translators: The heading of what the referee has called lately: drops, fouls and wins.
    card(t("Calls"), h("ol.feed", {}, items)),
  ];
}

/** @param {State} state */
function guestsView(state) {
  const { places, hint } = guestsPart(state);
  return h(
    "div.live",
    {},
    h(
      "div.play.screenful",
      {},
      h("div.score", {}, places, sideCards(state), headline(state)),
      stage(state),
      h("div.now", {}, news(state), hint),
    ),
    h("div.stack.rest", {}, sidelines(state, null), kept("speech button", speechButton)),
  );
}

/** @type {Route["open"]} */
export const livePage = (visit) => (visit.host ? visit.host.hostsLivePage(visit) : guestsView);
