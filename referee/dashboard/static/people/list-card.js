// @ts-check
// Describes the list of players, with the host's means of keeping it in order.
import { attempt } from "../shared/api.js";
import { button, card } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { seen } from "../shared/taps.js";
import { h, kept } from "../shared/view.js";
import { t, within } from "../shared/words.js";
import { bracket } from "./bracket.js";
import { leagueGrid, leagueTable } from "./league.js";

/** @param {object} edit */
const editList = (edit) => attempt("POST", "list/edits", seen(edit));

/**
 * @param {string} name
 * @param {ListState} list
 * @param {boolean} mayEdit
 */
function playerRow(name, { playing, waiting }, mayEdit) {
  /** @type {(label: string, kind: Schemas["EditRequest"]["kind"], words: string) => unknown} */
  const edit = (label, kind, words) => button(label, () => editList({ kind, name }), { "aria-label": words });
  const edits = [
    // Translators: This and the next two are small buttons beside a player's name, of about 7 letters each.
    waiting.indexOf(name) > 0 && edit(within("list", "Up"), "raise", t("Move {name} up", { name })),
    // Translators: The player loses this turn, and stays on the list.
    edit(within("list", "Skip"), "skip", t("Skip {name}", { name })),
    // Translators: The player is taken off the list.
    edit(within("list", "Drop"), "drop", t("Drop {name}", { name })),
  ];
  // Translators: Under the name of someone who is at the frame now.
  const who = h("span", {}, name, playing.includes(name) && h("small", {}, t("playing")));
  return h("li", { key: name }, who, mayEdit && h("div", {}, edits));
}

/**
 * @param {State} state
 * @param {string[]} players
 */
function callPair({ match_winner, plies, round }, players) {
  const call = () => attempt("POST", "list/pair", seen({ players }));
  const isUnderWay = !match_winner && (plies.length > 0 || round > 1);
  if (!isUnderWay) return call();
  const title = t("{first} against {second}", { first: players[0], second: players[1] });
  return openConfirmation(title, t("The game at the frame ends unfinished."), t("Call them"), call);
}

function confirmEnding() {
  const words = t("Its matches stay in the history, and the one at the frame goes on.");
  openConfirmation(t("End the list?"), words, t("End the list"), () => attempt("DELETE", "list"));
}

/**
 * @param {ListState} list
 * @param {Host} host
 */
function upkeep(list, host) {
  const setOpen = () => attempt("PATCH", "list", { open: !list.open });
  return [
    kept("adding form", host.addingForm),
    h(
      "div.row.even",
      {},
      list.takes_guests && button(list.open ? t("Close the line") : t("Open the line"), setOpen),
      list.undo_name && button(t("Undo {call}", { call: list.undo_name }), () => editList({ kind: "undo" })),
      list.players.length > 0 && button(t("Respell a name…"), () => host.openRespelling(list.players)),
      button(t("End the list…"), confirmEnding),
    ),
  ];
}

/**
 * @param {State} state
 * @param {Host | null} host
 */
export function listCard(state, host) {
  const list = state.player_list;
  if (!list) return null;
  const { league } = list;
  const rows = list.players.map((name) => playerRow(name, list, Boolean(host) && !list.champions.length));
  return card(
    list.title,
    h("p.next", { role: "status" }, list.next_text),
    list.streak_text && h("p.quiet", {}, list.streak_text),
    list.stages.length > 0 && bracket(list.stages),
    league && [
      leagueTable(league.table),
      h("p.quiet", {}, league.rules),
      leagueGrid(league.table, list.playing, host ? (pair) => callPair(state, pair) : false),
    ],
    (host || !league) && h("ol.players", {}, rows),
    host && upkeep(list, host),
  );
}
