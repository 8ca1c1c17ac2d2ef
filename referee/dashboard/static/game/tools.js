// @ts-check
// The host's buttons. The one that is likeliest to be wanted is always in sight, and the rest are under More.
import { openNewEvent } from "../people/events.js";
import { openNewList } from "../people/player-list.js";
import { attempt } from "../shared/api.js";
import { button, html, put, whenChanged, write } from "../shared/dom.js";
import { speechButton } from "../shared/speech.js";
import { seen } from "../shared/taps.js";
import { hintButton, openChallenge } from "./challenge.js";
import { correct, openCorrections, undo } from "./corrections.js";
import { openNewMatch } from "./new-match.js";
import { reportButton } from "./report.js";

/** @param {State} state */
function likeliest(state) {
  if (state.paused) return "pause";
  if (state.player_list?.stalled && !state.player_list.takes_guests && !state.plies.length) return "goOn";
  if (state.against && !state.result) return "hint";
  if (state.against) return "challenge";
  if (state.undo && !(state.match_winner && !state.player_list)) return "undo";
  if (state.player_list) return "pause";
  return state.event ? "newList" : "newMatch";
}

/** @param {HTMLElement} peek the button that shows the camera's picture */
export function createTools(peek) {
  /** @type {State} */
  let state;
  /** @type {((state: State) => void) | undefined} */
  let showInDialog;
  const newMatch = () => {
    showInDialog = openNewMatch(state);
  };
  const buttons = {
    undo: button("Undo", () => undo(state)),
    correct: button("Correct…", () => openCorrections(state)),
    swap: button("Swap colours", () => correct(state, { kind: "swap" }, "The colours are swapped.")),
    pause: button("Pause", () => attempt("PUT", "pause", { paused: !state.paused })),
    report: reportButton(),
    goOn: button("Go on with the list", () => attempt("POST", "list/next")),
    newMatch: button("New match", newMatch),
    challenge: button("Play the referee", () => openChallenge(state)),
    hint: hintButton(),
    newList: button("List of players", () => openNewList(state)),
    league: button("Back to the league", () => attempt("POST", "list/league", seen({}))),
    event: button("Start an event", openNewEvent),
  };
  const [likely, rest] = [html("div.likely"), html("div.stack")];
  const more = button("More", () => {
    showRest(rest.hidden);
    rest.scrollIntoView({ block: "nearest" });
  });
  const showRest = (/** @type {boolean} */ shown) => {
    rest.hidden = !shown;
    more.setAttribute("aria-expanded", String(shown));
  };
  showRest(matchMedia("(min-width: 860px)").matches);
  const speech = speechButton();
  const arrange = whenChanged((/** @type {keyof buttons} */ first) => {
    const group = (/** @type {string} */ title, /** @type {unknown[]} */ ...all) => [
      html("h2", {}, title),
      html("div.row.even", {}, all),
    ];
    const { undo, correct, swap, pause, report, goOn, newMatch, newList, league, event, challenge, hint } = buttons;
    put(
      rest,
      group("This game", undo, correct, swap, pause, hint),
      group("Who plays", goOn, newMatch, newList, challenge, league, event),
    );
    rest.append(...group("The referee", peek, speech, report));
    for (const [name, each] of Object.entries(buttons)) each.classList.toggle("primary", name === first);
    put(likely, html("div.arriving", {}, buttons[first]), more);
  });
  /** @param {State} next */
  const show = (next) => {
    state = next;
    arrange(likeliest(state));
    buttons.undo.disabled = !state.undo;
    write(buttons.undo, state.undo ? `Undo ${state.undo_name}` : "Undo");
    write(buttons.pause, state.paused ? "Resume" : "Pause");
    buttons.hint.disabled = !state.may_hint;
    buttons.hint.hidden = Boolean(state.player_list?.is_contest) && !state.against;
    buttons.swap.hidden = !state.first;
    buttons.report.hidden = !state.live;
    buttons.goOn.hidden = !state.player_list?.stalled;
    buttons.newList.hidden = Boolean(state.player_list);
    write(buttons.league, state.player_list?.league ? "Back to the last season" : "Back to the league");
    buttons.league.hidden = !state.league_aside;
    buttons.event.hidden = Boolean(state.event);
    showInDialog?.(state);
  };
  return { element: html("div.stack.tools", {}, likely, rest), show };
}
