// @ts-check
// The list of players: starting one, and keeping it in order.
import { attempt, request } from "../shared/api.js";
import { bracket } from "./bracket.js";
import { button, field, html, openConfirmation, openDialog, put, select, toast, whenChanged } from "../shared/dom.js";
import { formOf, knownNames, showRefusal, submit } from "../shared/forms.js";
import { leagueGrid, leagueTable } from "./league.js";
import { LENGTHS, VARIANTS } from "../game/new-match.js";
import { openRespelling } from "../game/renaming.js";
import { ignoreSecondTap, seen } from "../shared/taps.js";

const MOST_SUGGESTED = 12;
const MOST_TYPED = 5000;

/**
 * As the referee reads what was typed or pasted.
 * @param {string} text
 * @returns {Promise<string[]>}
 */
const namesIn = (text) => request("GET", `names?${new URLSearchParams({ text })}`);

/** @param {string[]} names */
const asRead = (names) =>
  names.length > 0 && [
    html("p.quiet", {}, `${names.length} ${names.length > 1 ? "players" : "player"}, in this order:`),
    html(
      "ol.as-read",
      {},
      names.map((name) => html("li", {}, name)),
    ),
  ];

/** @param {State} state */
export async function openNewList(state) {
  ignoreSecondTap();
  /** @type {Schemas["Traits"][] | undefined} */
  const kinds = await attempt("GET", "list/kinds");
  if (!kinds) return;
  const kind = select(kinds.map(({ name, title }) => [name, title]));
  const [variant, length] = [select(VARIANTS, state.variant), select(LENGTHS.slice(1))];
  const names = html("textarea", { rows: 6, autocomplete: "off", maxlength: MOST_TYPED });
  const preview = html("div", { "aria-live": "polite" });
  const read = async () => {
    const typed = names.value;
    const players = await namesIn(typed);
    if (typed === names.value) put(preview, asRead(players));
    return players;
  };
  const showAsRead = () => read().catch(() => put(preview));
  names.addEventListener("input", showAsRead);
  const suggestions = html("div.row.suggestions");
  /** @param {string} name */
  const suggest = (name) =>
    button(`+ ${name}`, (/** @type {{ target: HTMLElement }} */ { target }) => {
      names.value = `${names.value.trimEnd()}\n${/[,;]/.test(name) ? `"${name}"` : name}\n`.trimStart();
      target.remove();
      ignoreSecondTap();
      showAsRead();
    });
  knownNames().then((known) => put(suggestions, known.slice(0, MOST_SUGGESTED).map(suggest)));
  /** @param {"same" | "new"} [season] what to do with a league that has results already */
  const start = async (season) => {
    const terms = seen({ kind: kind.value, variant: variant.value, first_to: Number(length.value), season });
    ignoreSecondTap();
    const players = typing.hidden ? [] : await read().catch((error) => showRefusal(form, {}, error));
    if (!players) return;
    try {
      await request("PUT", "list", { ...terms, players });
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      return refusal.field === "season" ? askForSeason(refusal) : showRefusal(form, { players: names }, refusal);
    }
    if (typing.hidden && !state.switches.lan.on) await attempt("PUT", "switches", { lan: true });
    dialog.close();
    toast("From now on, just empty the frame after each match.");
  };
  const askForSeason = (/** @type {Refusal} */ { message }) =>
    put(
      ways,
      html("p.pill", { role: "alert" }, message),
      button("Go on with it, and add any new names", () => start("same"), ".primary"),
      button("Start a new season, with an empty table", () => start("new")),
    ).scrollIntoView({ block: "nearest" });
  const typing = html("div.stack", {}, field("Names, one a line", names), preview, suggestions);
  const [note, ways] = [html("p.quiet"), html("div.stack")];
  const showKind = () => {
    const traits = kinds.find(({ name }) => name === kind.value);
    typing.hidden = Boolean(traits?.takes_guests);
    put(note, traits?.note).hidden = !traits?.note;
    put(ways, html("button.primary", {}, "Start the list"));
  };
  kind.onchange = showKind;
  showKind();
  const rules = html("div.pair", {}, field("Game", variant), field("Match", length));
  const form = formOf(() => start(), field("Kind of list", kind), note, typing, rules, ways);
  const dialog = openDialog("List of players", form);
}

/** @param {object} edit */
const editList = (edit) => attempt("POST", "list/edits", seen(edit));

/**
 * @param {string} name
 * @param {ListState} list
 */
function playerRow(name, { playing, waiting, champions }) {
  /**
   * @param {string} label
   * @param {Schemas["EditRequest"]["kind"]} kind
   * @param {string} words
   */
  const edit = (label, kind, words) =>
    html("button", { "aria-label": words, onclick: () => editList({ kind, name }) }, label);
  const edits = [
    waiting.indexOf(name) > 0 && edit("Up", "raise", `Move ${name} up`),
    edit("Skip", "skip", `Skip ${name}`),
    edit("Drop", "drop", `Drop ${name}`),
  ];
  const who = html("span", {}, name, playing.includes(name) && html("small", {}, "playing"));
  return html("li", {}, who, !champions.length && html("div.host-only", {}, edits));
}

function addingForm() {
  const [name, known] = [
    html("input", { type: "text", list: "newcomers", maxlength: MOST_TYPED }),
    html("datalist", { id: "newcomers" }),
  ];
  name.addEventListener("focus", async () =>
    put(
      known,
      (await knownNames()).map((value) => html("option", { value })),
    ),
  );
  const add = async () => {
    const edit = seen({ kind: "add" });
    ignoreSecondTap();
    const typed = await namesIn(name.value).catch(() => []);
    for (const [index, each] of (typed.length ? typed : [name.value]).entries()) {
      if (!(await submit(form, { name }, "POST", "list/edits", { ...edit, name: each }))) return;
      name.value = typed.slice(index + 1).join(", ");
    }
  };
  const form = formOf(add, field("Add a player", name), known, html("button", {}, "Add"));
  form.classList.add("host-only");
  return form;
}

function confirmEnding() {
  const words = "Its matches stay in the history, and the one at the frame goes on.";
  openConfirmation("End the list?", words, "End the list", () => attempt("DELETE", "list"));
}

/** @param {Visitor} visitor */
export function createListCard({ host }) {
  let isUnderWay = false;
  /** @param {string[]} players */
  const choosePair = (players) => {
    const call = () => attempt("POST", "list/pair", seen({ players }));
    if (!isUnderWay) return call();
    return openConfirmation(players.join(" against "), "The game at the frame ends unfinished.", "Call them", call);
  };
  const standing = html("div.stack");
  const ending = button("End the list…", confirmEnding, ".host-only");
  const element = html("section.card.stack", {}, standing, addingForm(), ending);
  const draw = whenChanged((/** @type {ListState | null} */ list) => {
    element.hidden = !list;
    if (!list) return;
    const rows = html(
      "ol.players",
      {},
      list.players.map((name) => playerRow(name, list)),
    );
    const closing = () => attempt("PATCH", "list", { open: !list.open });
    const scrolled = standing.querySelector(".meetings")?.scrollLeft ?? 0;
    put(
      standing,
      html("h2", {}, list.title),
      html("p.next", { role: "status" }, list.next_text),
      list.streak_text && html("p.quiet", {}, list.streak_text),
      list.stages.length > 0 && bracket(list.stages),
      list.league && [
        leagueTable(list.league.table),
        html("p.quiet", {}, list.league.rules),
        leagueGrid(list.league.table, list.playing, host && choosePair),
      ],
      (host || !list.league) && rows,
      html("div.row.even.host-only", {}, [
        list.takes_guests && button(list.open ? "Close the line" : "Open the line", closing),
        list.undo_name && button(`Undo ${list.undo_name}`, () => editList({ kind: "undo" })),
        list.players.length > 0 && button("Respell a name…", () => openRespelling(list.players)),
      ]),
    );
    standing.querySelector(".meetings")?.scrollTo(scrolled, 0);
  });
  /** @param {State} state */
  const show = (state) => {
    isUnderWay = !state.match_winner && (state.plies.length > 0 || state.round > 1);
    draw(state.player_list);
  };
  return { element, show };
}
