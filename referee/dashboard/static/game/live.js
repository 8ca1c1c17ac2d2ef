// The page of the game being played.
import { createClipCard } from "../history/clip.js";
import { disputeCards } from "../people/disputes.js";
import { createJoining } from "../people/joining.js";
import { createListCard } from "../people/player-list.js";
import { createFirstStep } from "../setup/camera-choice.js";
import { livePicture } from "../setup/picture.js";
import { createInvitation } from "../setup/rehearsal.js";
import { boardOf, createBoard } from "../shared/board.js";
import { button, card, html, put, whenChanged, write } from "../shared/dom.js";
import { notices } from "../shared/notices.js";
import { createScoreboard } from "../shared/scoreboard.js";
import { speechButton } from "../shared/speech.js";
import { partOf } from "../shared/view.js";
import { createLiveCheck } from "./check.js";
import { createStrip } from "./strip.js";
import { createTools } from "./tools.js";

const LED_WORDS = { none: "LEDs: virtual only", connected: "LEDs: connected", disconnected: "LEDs: not connected" };

export function livePage(signal, visitor) {
  let state;
  const [board, scoreboard] = [createBoard(), createScoreboard()];
  const [feed, warnings, camera, leds] = [html("ol.feed"), html("div.stack"), html("p"), html("p")];
  const picture = html("div.picture", { hidden: true });
  picture.append(livePicture("camera/picture?overlay=true", signal, () => !picture.hidden && state?.has_picture));
  const showPicture = (shown) => peek.setAttribute("aria-pressed", !(picture.hidden = !shown));
  const peek = button("Camera view", () => showPicture(picture.hidden), ".host-only");
  const [own, disputes] = [
    visitor.host ? createTools(peek) : createJoining(),
    partOf((state) => visitor.host && disputeCards(state)),
  ];
  const [firstStep, list, clip] = [createFirstStep(visitor), createListCard(visitor), createClipCard()];
  const [check, invitation] = [createLiveCheck(visitor), createInvitation(visitor)];
  const element = html(
    "div.columns.live",
    {},
    html(
      "div.stack",
      {},
      firstStep.element,
      !visitor.host && own.element,
      scoreboard.sides,
      scoreboard.headline,
      board.element,
    ),
    html(
      "div.stack",
      {},
      scoreboard.status,
      check.element,
      visitor.host && own.element,
      picture,
      warnings,
      disputes.element,
      invitation.element,
      clip.element,
      list.element,
      !visitor.host && speechButton(),
      card("Calls", feed),
      html(
        "section.card.devices.host-only",
        {},
        html("div.quiet", {}, html("h2", {}, "Devices"), camera, leds),
        createStrip(signal),
      ),
    ),
  );
  const showFeed = whenChanged((texts) =>
    put(
      feed,
      texts.map((text) => html("li", {}, text)),
    ),
  );
  const showWarnings = whenChanged((texts) => {
    put(
      warnings,
      texts.map((text) => html("p.pill", { role: "alert" }, text)),
    ).hidden = !texts.length;
  });
  const show = (next) => {
    if (!state) showPicture(visitor.host && !next.live); // the demo or a film: nobody can see the game itself
    state = next;
    scoreboard.show(state);
    board.show(boardOf(state));
    showFeed(state.recent.length ? state.recent.slice(0, 5).map((call) => call.text) : ["None yet."]);
    showWarnings([...state.warnings, ...notices(state)]);
    write(camera, state.has_picture ? state.camera : `${state.camera}: no picture`);
    write(leds, LED_WORDS[state.leds]);
    for (const part of [firstStep, invitation, check, own, disputes, clip, list]) part.show(state);
  };
  return { element, show };
}
