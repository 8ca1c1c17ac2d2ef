// @ts-check
// A guest's own places in the walk-up line: joining, being called, leaving, and disowning a result.
import { hintButton, openChallenge } from "../game/challenge.js";
import { attempt, request } from "../shared/api.js";
import { token } from "../shared/board.js";
import { button, field, html, put, whenChanged } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";

/** @typedef {Schemas["GuestPlace"]} GuestPlace */

const MOST_PLACES = 2;
const BUZZ_MS = [200, 100, 200];

/**
 * @param {string} name
 * @param {State} state
 * @param {ListState} list
 * @returns {{ title: string, words: string, call?: Schemas["Call"] }}
 */
function prospects(name, state, list) {
  const call = list.called.find((each) => each.name === name);
  if (call) {
    const rival = list.called.find((each) => each !== call)?.name;
    const colour = call.colour && `You have ${call.colour.name}.`;
    const start = list.called[0] === call ? "You drop the first disc." : `${rival} drops the first disc.`;
    const isPlaying = !state.match_winner && (state.plies.length > 0 || state.round > 1);
    const step = state.match_winner || state.status === "please_empty" ? "Empty the frame." : "Start within 3 minutes.";
    const words = [`You play ${rival}.`, colour || (!isPlaying && !state.first && start), !isPlaying && step];
    return {
      title: isPlaying ? `${name}, you're playing` : `${name}, you're on!`,
      words: words.filter(Boolean).join(" "),
      call,
    };
  }
  const queue = list.players.filter((each) => !list.called.some((called) => called.name === each));
  const place = queue.indexOf(name) + 1;
  if (!list.called.length && queue.length === 1)
    return {
      title: `${name}, you're first in line`,
      words: "You play whoever joins next. Ask a friend to scan the code.",
    };
  if (!list.called.length && place <= 2)
    return { title: `${name}, you're next`, words: "Others are playing. When they have done, empty the frame." };
  if (place === 1) return { title: `${name}, you're next`, words: "You play the winner, with the loser's colour." };
  return { title: `${name}, you're number ${place} in line`, words: "Keep this page open, and it will call you." };
}

/** @param {(answer: { places: GuestPlace[] } | undefined) => void} onAnswer */
function joiningForm(onAnswer) {
  const name = html("input", { type: "text", maxlength: 40, autocomplete: "given-name", enterkeyhint: "go" });
  const join = async () => {
    const answer = await submit(form, { name }, "POST", "queue", { name: name.value });
    if (answer) name.value = "";
    onAnswer(answer);
  };
  const form = formOf(join, field("Your name", name), html("button.primary", {}, "Join the line"));
  return form;
}

export function createJoining() {
  /** @type {GuestPlace[]} */
  let places = [];
  /** @type {State} */
  let state;
  let asked = 0;
  /** @param {{ places: GuestPlace[] } | undefined} answer */
  const take = (answer) => {
    places = answer?.places ?? places;
    show(state);
  };
  const [cards, closed] = [html("div.stack"), html("p.pill", {}, "The host has closed the line.")];
  const summary = html("summary");
  const joining = html("details.card.joining", {}, summary, joiningForm(take));
  const challenge = button("Play the referee", () => openChallenge(state, places.at(-1)?.name));
  const line = html("div.stack", {}, cards, joining, closed, challenge);
  const hint = hintButton();
  const element = html("div.stack", {}, hint, line);

  /** @param {GuestPlace} place */
  const resultsOf = ({ name, results }) =>
    results.map(({ match, text, disputed }) => {
      const disown = async () => take(await attempt("POST", "queue/disputes", { name, match }));
      const action = disputed ? html("span.quiet", {}, "The host has been told.") : button("That wasn't me", disown);
      return html("div.result", {}, html("span", {}, text), action);
    });
  /**
   * @param {GuestPlace} place
   * @param {ReturnType<typeof prospects> | null} now
   * @param {boolean} mayJoin
   */
  const cardOf = (place, now, mayJoin) => {
    const { name, note } = place;
    const leave = async () => take(await attempt("DELETE", `queue?${new URLSearchParams({ name })}`));
    const rejoin = async () => take(await attempt("POST", "queue", { name }));
    const colour = now?.call?.colour;
    const disc = colour && token(state.sides.A.colour?.name === colour.name ? "A" : "B", colour);
    const news = now
      ? [html("h2", {}, disc, now.title), html("p", {}, place.leaving ? "You leave after this game." : now.words)]
      : [html("h2", {}, `${name}, you're out of the line`), note && html("p", {}, note)];
    const staying = now && !place.leaving;
    return html(
      now?.call ? "section.card.stack.place.called" : "section.card.stack.place",
      {},
      html("div", { role: "status" }, news),
      resultsOf(place),
      staying ? button("Leave the line", leave) : (mayJoin || now) && button("Join again", rejoin, ".primary"),
    );
  };
  const draw = whenChanged((/** @type {Parameters<typeof cardOf>[]} */ all) =>
    put(
      cards,
      all.map((each) => cardOf(...each)),
    ),
  );
  const showForm = whenChanged((/** @type {boolean} */ isInviting, /** @type {boolean} */ hasJoined) => {
    joining.open = isInviting;
    put(summary, hasJoined ? "Put another name down" : "Fancy a game?");
  });
  const buzz = whenChanged((/** @type {boolean} */ isCalled) => {
    if (isCalled && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  });
  // The state has the line, so a phone asks only when something has happened to a name of its own.
  const refresh = whenChanged(async () => {
    const number = ++asked;
    const answer = await request("GET", "queue").catch(() => undefined);
    if (number === asked) take(answer);
  });

  /** @param {State} next */
  const show = (next) => {
    state = next;
    const list = state.player_list;
    const side = state.turn ?? state.due;
    const isTheirTurn =
      side && places.some(({ name }) => list?.playing.includes(name) && state.sides[side].names.includes(name));
    [hint.hidden, hint.disabled] = [Boolean(state.result) || !(state.against || isTheirTurn), !state.may_hint];
    line.hidden = !list?.takes_guests;
    element.hidden = line.hidden && hint.hidden;
    if (!list || line.hidden) return;
    const isIn = (/** @type {GuestPlace} */ { name }) => list.players.includes(name);
    const [held, former] = [places.filter(isIn), places.filter((each) => !isIn(each))];
    const mayJoin = list.open && held.length < MOST_PLACES;
    const shown = [...held, ...former.reverse()].slice(0, Math.max(MOST_PLACES, held.length + 1));
    draw(shown.map((place) => [place, isIn(place) ? prospects(place.name, state, list) : null, mayJoin]));
    showForm(!places.length && !(state.against && !state.result), places.length > 0);
    [joining.hidden, closed.hidden] = [!mayJoin, list.open || held.length > 0];
    const isFree = Boolean(state.match_winner) || !(state.plies.length || state.players.length);
    challenge.hidden = !(list.open && isFree && list.players.length === held.length && !list.called.length);
    buzz(list.called.some(({ name }) => held.some((each) => each.name === name)));
    const own = places.map(({ name }) => [list.players.includes(name), list.playing.includes(name)]);
    refresh(
      own,
      state.event?.uid,
      state.links_lost,
      own.length > 0 && state.disputes,
      own.length > 0 && state.results_revision,
    );
  };
  return { element, show };
}
