// @ts-check
// The host's page of the game being played. What matters now is on the first screen, whole.
import { disputeCards } from "../people/disputes.js";
import { createFirstStep } from "../setup/camera-choice.js";
import { livePicture } from "../setup/picture.js";
import { createInvitation } from "../setup/rehearsal.js";
import { warning } from "../shared/controls.js";
import { currentState } from "../shared/game.js";
import { headline, isWell, sideCards, statusLine } from "../shared/scoreboard.js";
import { embedded, h, kept } from "../shared/view.js";
import { checkCards } from "./check.js";
import { news, sidelines, stage } from "./live.js";
import { createStrip } from "./strip.js";
import { hasGame, nextStep, toolbar } from "./tools.js";

const LED_WORDS = { none: "LEDs: virtual only", connected: "LEDs: connected", disconnected: "LEDs: not connected" };

function cameraPicture() {
  const hasPicture = () => currentState().has_picture;
  const image = kept("camera's picture", (signal) => livePicture("camera/picture?overlay=true", signal, hasPicture));
  return h("div.picture.garden", {}, image);
}

/** @param {State} state */
function devicesCard({ camera, has_picture, leds }) {
  const facts = [h("p", {}, has_picture ? camera : `${camera}: no picture`), h("p", {}, LED_WORDS[leds])];
  return h("section.card.devices", {}, h("div.quiet", {}, h("h2", {}, "Devices"), facts), kept("strip", createStrip));
}

/** @type {Route["open"]} */
export function hostsLivePage({ visitor, host }) {
  const [firstStep, invitation] = [createFirstStep(visitor), createInvitation(visitor)];
  // In the demo or a film nobody can see the game itself, so the camera's picture leads.
  /** @type {boolean | undefined} */
  let choseCameraView;
  const cameraView = {
    get isOn() {
      return choseCameraView ?? !currentState().live;
    },
    turn: () => {
      choseCameraView = !cameraView.isOn;
    },
  };
  return (state) => {
    const [check, ...olderChecks] = checkCards(state);
    const setUp = embedded(firstStep, state);
    const warnings = state.warnings.map(warning);
    const buttons = [nextStep(state), toolbar(state, cameraView)];
    const below = [olderChecks, disputeCards(state), sidelines(state, host), devicesCard(state)];
    if (state.source === "none") {
      return h(
        "div.stack.unready",
        {},
        h("h1.unseen", {}, "Live"),
        setUp,
        warnings,
        [check],
        buttons,
        state.players.length > 0 && sideCards(state),
        below,
      );
    }
    const hasGarden = cameraView.isOn && !check;
    const game = [sideCards(state), headline(state)];
    const now = [
      check ? !isWell(state) && statusLine(state) : news(state),
      warnings,
      !check && hasGame(state) && embedded(invitation, state),
    ];
    return [
      state.live && h("div.first-step", {}, setUp),
      h(
        "div.live",
        { class: hasGarden && "with-garden" },
        h(
          "div.play.screenful",
          {},
          hasGarden && cameraPicture(),
          h("div.score", {}, check ? headline(state) : game),
          [check],
          !check && stage(state),
          h("div.now", {}, now, buttons),
        ),
        h("div.stack.rest", {}, !state.live && setUp, check && [sideCards(state), stage(state)], below),
      ),
    ];
  };
}
