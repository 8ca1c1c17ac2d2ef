// @ts-check
// A guest's own places in the walk-up line: joining, being called, leaving, and disowning a result.
import { hintButton, openChallenge } from "../game/challenge.js";
import { attempt } from "../shared/api.js";
import { discIcon } from "../shared/board.js";
import { button, mainButton } from "../shared/controls.js";
import { field, html } from "../shared/dom.js";
import { fetched } from "../shared/fetched.js";
import { formOf, submit } from "../shared/forms.js";
import { h, kept, redraw } from "../shared/view.js";
import { sentences, t } from "../shared/words.js";

/** @typedef {Schemas["GuestPlace"]} GuestPlace */

const MOST_PLACES = 2;
const BUZZ_MS = [200, 100, 200];

/** This phone's own names, as they were last told, and how often it has asked for something. */
const own = { names: /** @type {string[]} */ ([]), requests: 0 };

/** @param {Promise<unknown>} asking */
async function thenAskAgain(asking) {
  const answer = await asking;
  own.requests += 1;
  redraw();
  return answer;
}

/**
 * Gives this phone's places. The state has the line, so it asks only when something has happened to one of them.
 * @param {State} state
 * @param {ListState} list
 * @returns {GuestPlace[] | undefined}
 */
function placesOf({ event, disputes, results_revision }, list) {
  const standings = own.names.map((name) => [list.players.includes(name), list.playing.includes(name)]);
  const results = own.names.length > 0 && [disputes, results_revision];
  const { answer } = fetched("queue", own.requests, standings, results, event && event.uid);
  if (answer) own.names = answer.places.map((/** @type {GuestPlace} */ { name }) => name);
  return answer && answer.places;
}

/**
 * @param {Schemas["CalledPlayer"]} call
 * @param {State} state
 * @param {ListState} list
 */
function callInWords(call, state, { called }) {
  const { name: rival } = called.find((each) => each !== call) || call;
  const isPlaying = !state.match_winner && (state.plies.length > 0 || state.round > 1);
  // Translators: {colour} is that of the guest's discs, as "red".
  const colour = call.colour && t("You have {colour}.", { colour: call.colour.text });
  const start = called[0] === call ? t("You drop the first disc.") : t("{name} drops the first disc.", { name: rival });
  const step =
    state.match_winner || state.status === "please_empty" ? t("Empty the frame.") : t("Start within 3 minutes.");
  // Translators: {name} is the opponent.
  const against = t("You play {name}.", { name: rival });
  const words = sentences(against, colour || (!isPlaying && !state.first && start), !isPlaying && step);
  const { name } = call;
  return { title: isPlaying ? t("{name}, you're playing", { name }) : t("{name}, you're on!", { name }), words };
}

/**
 * @param {string} name
 * @param {ListState} list
 */
function waitInWords(name, { players, called }) {
  const queue = players.filter((each) => !called.some((call) => call.name === each));
  const place = queue.indexOf(name) + 1;
  if (!called.length && queue.length === 1) {
    const words = t("You play whoever joins next. Ask a friend to scan the code.");
    return { title: t("{name}, you're first in line", { name }), words };
  }
  if (!called.length && place <= 2) {
    return {
      title: t("{name}, you're next", { name }),
      words: t("Others are playing. When they have done, empty the frame."),
    };
  }
  if (place === 1)
    return { title: t("{name}, you're next", { name }), words: t("You play the winner, with the loser's colour.") };
  return {
    title: t("{name}, you're number {place} in line", { name, place }),
    words: t("Keep this page open, and it will call you."),
  };
}

function joiningForm() {
  const name = html("input", { type: "text", maxlength: 40, autocomplete: "given-name", enterkeyhint: "go" });
  const join = async () => {
    if (await thenAskAgain(submit(form, { name }, "POST", "queue", { name: name.value }))) name.value = "";
  };
  const form = formOf(join, field(t("Your name"), name), html("button.primary", {}, t("Join the line")));
  return form;
}

/** @param {GuestPlace} place */
function resultsOf({ name, results }) {
  return results.map(({ match, text, disputed }) => {
    const disown = () => thenAskAgain(attempt("POST", "queue/disputes", { name, match }));
    const action = disputed ? h("span.quiet", {}, t("The host has been told.")) : button(t("That wasn't me"), disown);
    return h("div.result", { key: match }, h("div.row", {}, h("span.grown", {}, text), action));
  });
}

/**
 * @param {GuestPlace} place
 * @param {State} state
 * @param {ListState} list
 * @param {boolean} mayJoin
 */
function placeCard(place, state, list, mayJoin) {
  const { name, note, leaving } = place;
  const isIn = list.players.includes(name);
  const call = list.called.find((each) => each.name === name);
  const out = { title: t("{name}, you're out of the line", { name }), words: note };
  const { title, words } = call ? callInWords(call, state, list) : isIn ? waitInWords(name, list) : out;
  const first = state.sides.A.colour;
  const disc = call && call.colour && discIcon(first && first.name === call.colour.name ? "A" : "B", call.colour);
  const leave = () => thenAskAgain(attempt("DELETE", `queue?${new URLSearchParams({ name })}`));
  const rejoin = () => thenAskAgain(attempt("POST", "queue", { name }));
  const news = isIn && leaving ? t("You leave after this game.") : words;
  return h(
    "section.card.stack.place",
    { key: name, class: call && "called" },
    h("div", { role: "status" }, h("h2", {}, disc, title), news && h("p", {}, news)),
    resultsOf(place),
    isIn && !leaving ? button(t("Leave the line"), leave) : (mayJoin || isIn) && mainButton(t("Join again"), rejoin),
  );
}

function buzz() {
  const mayBuzz = "vibrate" in navigator && "userActivation" in navigator && navigator.userActivation.hasBeenActive;
  return mayBuzz && navigator.vibrate(BUZZ_MS);
}

/**
 * @param {GuestPlace[]} places
 * @param {State} state
 * @param {ListState} list
 */
function lineParts(places, state, list) {
  const held = places.filter(({ name }) => list.players.includes(name));
  const former = places.filter((place) => !held.includes(place)).reverse();
  const shown = [...held, ...former].slice(0, Math.max(MOST_PLACES, held.length + 1));
  const mayJoin = list.open && held.length < MOST_PLACES;
  const isFree = Boolean(state.match_winner) || !(state.plies.length || state.players.length);
  const mayChallenge = list.open && isFree && list.players.length === held.length && !list.called.length;
  const isInviting = !places.length && !(state.against && !state.result);
  const summary = h("summary", {}, places.length ? t("Put another name down") : t("Fancy a game?"));
  if (list.called.some(({ name }) => held.some((place) => place.name === name))) kept("buzz", buzz); // once a call
  return [
    shown.map((place) => placeCard(place, state, list, mayJoin)),
    mayJoin && h("details.card.joining", { key: places.length, open: isInviting }, summary, kept("form", joiningForm)),
    !list.open && !held.length && h("p.pill", {}, t("The host has closed the line.")),
    mayChallenge && button(t("Play the referee"), () => openChallenge(state, own.names[own.names.length - 1])),
  ];
}

/**
 * Describes this guest's places in the line, and the button for a hint if they may ask for one.
 * @param {State} state
 */
export function guestsPart(state) {
  const list = state.player_list;
  const places = list && list.takes_guests && placesOf(state, list);
  const side = state.turn || state.due;
  const playing = list && side ? list.playing.filter((name) => state.sides[side].names.includes(name)) : [];
  const isTheirTurn = places && places.some(({ name }) => playing.includes(name));
  return {
    places: places && lineParts(places, state, list),
    hint: !state.result && (state.against || isTheirTurn) && hintButton(state),
  };
}
