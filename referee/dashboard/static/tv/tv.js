// @ts-check
// For spectators: the board, the score and the way to join.
import { pairingCode } from "../setup/pairing-code.js";
import { link } from "../shared/api.js";
import { warning } from "../shared/controls.js";
import { keepWordsFitted } from "../shared/fitting.js";
import { followGame, show } from "../shared/game.js";
import { notices } from "../shared/notices.js";
import { headline, sideCards, statusLine, victoryOf } from "../shared/scoreboard.js";
import { speak } from "../shared/speech.js";
import { h } from "../shared/view.js";
import { stayAwake } from "../shared/wake.js";
import { language, listed, plural, t } from "../shared/words.js";
import { confetti } from "./celebration.js";
import { codes } from "./codes.js";
import { controls, isAttended } from "./controls.js";
import { tvFoulScreen } from "./foul-screen.js";
import { followWins, instantReplay, stateToShow } from "./instant-replay.js";
import { boardStage, isIdle, stage } from "./stage.js";
import { listPanel } from "./tv-list.js";

const isOverlay = new URLSearchParams(location.search).has("overlay");

/** @param {string[]} names */
const whoMissed = (names) =>
  plural(
    "{names} did not come, and has lost their turn.",
    "{names} did not come, and have lost their turn.",
    names.length,
    { names: listed(names) },
  );

/**
 * Describes the one thing that people most need to be told, if there is any.
 * @param {State} state
 */
function news(state) {
  const { status, paused, player_list: list } = state;
  if (paused || !(status === "watching" || status === "round_over")) return statusLine(state);
  return notices(state)[0] || warning(list && list.missed.length > 0 && whoMissed(list.missed));
}

/** @param {State} state */
function overlay(state) {
  const beside = [headline(state, { brief: true }), sideCards(state, { brief: true }), news(state)];
  return !link.isLost && h("main.tv", {}, boardStage(state), h("div.panel.fitted", {}, h("div", {}, beside)));
}

/** @param {State} live */
function screen(live) {
  const state = stateToShow(live);
  const victory = victoryOf(state);
  const hasScore = !(state.first_to === 1 && state.winner);
  const beside = [
    state.event && h("p.event", { dir: "auto" }, h("span.unbroken", {}, state.event.name)),
    !isIdle(state) && [headline(state, { brief: true }), hasScore && sideCards(state, { brief: true })],
    news(live),
    listPanel(state),
    codes(state),
    state.switches.clips.on && !state.paused && h("p.recording", {}, t("Filming clips of wins and fouls")),
  ];
  return h(
    "main.tv",
    { class: [isIdle(state) && "idle", victory && `won ${victory}`, isAttended() && "attended"] },
    instantReplay() || stage(state),
    h("div.panel.fitted", {}, h("div", {}, beside)),
    confetti(state),
    pairingCode(live),
    controls(),
  );
}

/**
 * The referee serves this page in the host's language, so loading it again follows a change.
 * @param {State} state
 */
function onState(state) {
  if (state.language !== language) location.reload();
  else if (!isOverlay) followWins(state);
}

history.replaceState(null, "", isOverlay ? "/tv?overlay" : "/tv");
document.documentElement.classList.toggle("overlay", isOverlay);
show(isOverlay ? overlay : screen);
if (!isOverlay) show(tvFoulScreen);
stayAwake();
keepWordsFitted();
followGame(speak, onState);
