// @ts-check
// Describes the list of players, with the host's means of keeping it in order.
import { attempt } from "../shared/api.js";
import { button, card } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { seen } from "../shared/taps.js";
import { h, kept } from "../shared/view.js";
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
    waiting.indexOf(name) > 0 && edit("Up", "raise", `Move ${name} up`),
    edit("Skip", "skip", `Skip ${name}`),
    edit("Drop", "drop", `Drop ${name}`),
  ];
  const who = h("span", {}, name, playing.includes(name) && h("small", {}, "playing"));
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
  const title = `${players[0]} against ${players[1]}`;
  return openConfirmation(title, "The game at the frame ends unfinished.", "Call them", call);
}

function confirmEnding() {
  const words = "Its matches stay in the history, and the one at the frame goes on.";
  openConfirmation("End the list?", words, "End the list", () => attempt("DELETE", "list"));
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
      list.takes_guests && button(list.open ? "Close the line" : "Open the line", setOpen),
      list.undo_name && button(`Undo ${list.undo_name}`, () => editList({ kind: "undo" })),
      list.players.length > 0 && button("Respell a name…", () => host.openRespelling(list.players)),
      button("End the list…", confirmEnding),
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
