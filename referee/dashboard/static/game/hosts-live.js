// @ts-check
// The host's page of the game being played. What matters now is on the first screen, whole.
import { disputeCards } from "../people/disputes.js";
import { listCard } from "../people/list-card.js";
import { createFirstStep } from "../setup/camera-choice.js";
import { livePicture } from "../setup/picture.js";
import { createInvitation } from "../setup/rehearsal.js";
import { warning } from "../shared/controls.js";
import { currentState } from "../shared/game.js";
import { headline, isWell, sideCards, statusLine } from "../shared/scoreboard.js";
import { embedded, h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";
import { checkCards } from "./check.js";
import { news, sidelines, stage } from "./live.js";
import { createStrip } from "./strip.js";
import { hasGame, nextStep, toolbar } from "./tools.js";

const LED_WORDS = {
  none: t("LEDs: virtual only"),
  connected: t("LEDs: connected"),
  disconnected: t("LEDs: not connected"),
};

/**
 * Describes the camera's picture, with what the referee reads in it. A demo or a film is shown as it is.
 * @param {State} state
 */
function cameraPicture({ live }) {
  const path = `camera/picture?overlay=${live}`;
  const image = kept(path, (signal) => livePicture(path, signal, () => currentState().has_picture));
  return h("div.picture.garden", {}, image);
}

/** @param {State} state */
function devicesCard({ camera, has_picture, leds }) {
  const facts = [h("p", {}, has_picture ? camera : t("{camera}: no picture", { camera })), h("p", {}, LED_WORDS[leds])];
  return h(
    "section.card.devices",
    {},
    h("div.quiet", {}, h("h2", {}, t("Devices")), facts),
    kept("strip", createStrip),
  );
}

/** Keeps whether the camera's picture shows. In the demo or a film it does at first, since nobody sees the game itself. */
function createCameraView() {
  /** @type {boolean | undefined} */
  let chosen;
  const isOn = () => chosen ?? !currentState().live;
  const turn = () => {
    chosen = !isOn();
  };
  return { isOn, turn };
}

/** @type {Route["open"]} */
export function hostsLivePage({ visitor, host }) {
  const [firstStep, invitation] = [createFirstStep(visitor), createInvitation(visitor)];
  const cameraView = createCameraView();
  /** @param {State} state */
  const buttons = (state) => [nextStep(state), toolbar(state, cameraView)];

  /** @param {State} state */
  const withNoCamera = (state) =>
    h(
      "div.stack.unready",
      {},
      h("h1.unseen", {}, t("Live")),
      embedded(firstStep, state),
      state.warnings.map(warning),
      checkCards(state),
      disputeCards(state),
      buttons(state),
      state.players.length > 0 && sideCards(state),
      listCard(state, host),
    );

  /**
   * A result to check takes the place of the board. In the demo, the way to a real camera takes that of the buttons.
   * @param {State} state
   */
  const withACamera = (state) => {
    const [check, ...olderChecks] = checkCards(state);
    const isDemo = state.setup.is_demo;
    const hasGarden = cameraView.isOn() && !check;
    const first = [
      hasGarden && cameraPicture(state),
      h("div.score", {}, !check && !isDemo && sideCards(state), headline(state)),
      check || stage(state),
      h(
        "div.now",
        {},
        check ? !isWell(state) && statusLine(state) : news(state),
        state.warnings.map(warning),
        !check && hasGame(state) && embedded(invitation, state),
        isDemo ? embedded(firstStep, state) : buttons(state),
      ),
    ];
    const rest = [
      (check || isDemo) && sideCards(state),
      check && stage(state),
      isDemo && buttons(state),
      olderChecks,
      disputeCards(state),
      sidelines(state, host),
      devicesCard(state),
    ];
    return [
      !isDemo && h("div.first-step", {}, embedded(firstStep, state)),
      h(
        "div.live",
        { class: hasGarden && "with-garden" },
        h("div.play.screenful", {}, first),
        h("div.stack.rest", {}, rest),
      ),
    ];
  };

  return (state) => (state.source === "none" ? withNoCamera(state) : withACamera(state));
}
