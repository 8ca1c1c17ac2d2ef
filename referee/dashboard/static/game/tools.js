// @ts-check
// The host's buttons. In ordinary play they are all quiet, and all that is seldom wanted is under More.
import { openNewEvent } from "../people/events.js";
import { openNewList } from "../people/player-list.js";
import { attempt } from "../shared/api.js";
import { button, toggle } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { currentState } from "../shared/game.js";
import { speechButton } from "../shared/speech.js";
import { seen } from "../shared/taps.js";
import { h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";
import { hintButton, openChallenge } from "./challenge.js";
import { openCorrecting, undoButton } from "./corrections.js";
import { openNewMatch } from "./new-match.js";
import { openReport } from "./report.js";

/** @typedef {{ isOn: () => boolean, turn: () => void }} CameraView */

/**
 * Says whether there is a game to act on: a camera gives pictures, or has seen something of this match.
 * @param {State} state
 */
export const hasGame = ({ source, has_picture, plies, results }) =>
  source !== "none" && (has_picture || plies.length > 0 || results > 0);

/** @param {boolean} paused */
const setPaused = (paused) => attempt("PUT", "pause", { paused });

const goOnWithTheList = () => attempt("POST", "list/next");

/**
 * Describes the one thing that the host may want to do now. It stands out only if play waits for it.
 * @param {State} state
 */
export function nextStep(state) {
  const { player_list: list, plies, players } = state;
  /** @type {(label: string, act: () => unknown, isAwaited?: boolean) => unknown} */
  const step = (label, act, isAwaited) =>
    button(label, act, { key: label, class: ["arriving", isAwaited && "primary"] });
  if (state.rehearsal?.asked) return null;
  // Translators: A button that ends a pause.
  if (state.paused) return step(t("Resume"), () => setPaused(false), true);
  if (list?.stalled && !list.takes_guests && !plies.length)
    return step(t("Go on with the list"), goOnWithTheList, true);
  if (state.against && state.match_winner) return step(t("Play the referee again"), () => openChallenge(state));
  if (list || !hasGame(state)) return null;
  const isIdle = !players.length && !plies.length && !state.results;
  if (!isIdle && !state.match_winner) return null;
  return state.event
    ? step(t("List of players"), () => openNewList(state))
    : step(t("New match"), () => openNewMatch(state));
}

/**
 * @param {State} state
 * @param {CameraView} cameraView
 */
function moreChoices(state, cameraView) {
  const list = state.player_list;
  const backToTheLeague = () => attempt("POST", "list/league", seen({}));
  /** @type {(title: string, ...buttons: unknown[]) => unknown} */
  const group = (title, ...buttons) => buttons.some(Boolean) && [h("h3", {}, title), h("div.choices", {}, buttons)];
  return [
    group(
      t("This game"),
      (hasGame(state) || state.paused) &&
        button(state.paused ? t("Resume") : t("Pause"), () => setPaused(!state.paused)),
      hasGame(state) && !(list?.is_contest && !state.against) && hintButton(state),
    ),
    group(
      t("Who plays"),
      list?.stalled && button(t("Go on with the list"), goOnWithTheList),
      button(t("New match"), () => openNewMatch(state)),
      !list && button(t("List of players"), () => openNewList(state)),
      // Translators: A button that starts a game against the referee.
      button(t("Play the referee"), () => openChallenge(state)),
      state.league_aside &&
        button(list?.league ? t("Back to the last season") : t("Back to the league"), backToTheLeague),
      !state.event && button(t("Start an event"), openNewEvent),
    ),
    group(
      t("The referee"),
      state.source !== "none" && toggle(t("Camera view"), cameraView.isOn(), cameraView.turn),
      kept("speech button", speechButton),
      state.live && button(t("Save a fault report"), () => openReport()),
    ),
  ];
}

/** @param {CameraView} cameraView */
function openMore(cameraView) {
  const onclick = (/** @type {{ target: Element }} */ { target }) => target.closest("button") && dialog.close();
  const dialog = openDialog(t("More"), () => h("div.stack.more", { onclick }, moreChoices(currentState(), cameraView)));
}

/**
 * @param {State} state
 * @param {CameraView} cameraView
 */
export function toolbar(state, cameraView) {
  const inGame = [
    undoButton(state),
    button(t("Correct"), openCorrecting),
    state.against && !state.result && hintButton(state),
  ];
  const more = button(t("More"), () => openMore(cameraView), { "aria-haspopup": "dialog" });
  return h("div.bar.tools", {}, hasGame(state) && inGame, more);
}
