// The page of the game being played.
import { boardOf, createBoard } from "./board.js";
import { openCorrections, undo } from "./corrections.js";
import { button, card, html, put, whenChanged, write } from "./dom.js";
import { openNewMatch } from "./new-match.js";
import { livePicture } from "./picture.js";
import { notices } from "./notices.js";
import { createScoreboard } from "./scoreboard.js";
import { speechButton } from "./speech.js";
import { createStrip } from "./strip.js";

const LED_WORDS = { none: "LEDs: virtual only", connected: "LEDs: connected", disconnected: "LEDs: not connected" };

export function livePage(signal, visitor) {
  let state, showInDialog;
  const [board, scoreboard] = [createBoard(), createScoreboard()];
  const [feed, warnings, camera, leds] = [html("ol.feed"), html("div.stack"), html("p"), html("p")];
  const picture = html("div.picture", { hidden: true });
  picture.append(livePicture("camera/picture?overlay=true", signal, () => !picture.hidden && state?.has_picture));
  const peek = button(
    "Camera view",
    () => {
      picture.hidden = !(board.element.hidden = picture.hidden);
      peek.setAttribute("aria-pressed", !picture.hidden);
    },
    ".host-only",
  );
  peek.setAttribute("aria-pressed", false);
  const undoButton = button("Undo", () => undo(state));
  const controls = [undoButton, button("Correct…", () => openCorrections(state))];
  const newMatch = button("New match", () => (showInDialog = openNewMatch(state)), ".primary.host-only");
  const phone =
    visitor.host &&
    visitor.wants_phone &&
    card(
      "Scan with the phone that is to be the camera",
      html("img.code", { src: "/api/qr/phone", alt: "QR code of the camera page" }),
      html(
        "p.quiet",
        {},
        "It will warn once that the connection is not private, because the referee made its own certificate. Choose Advanced or Show Details, and go on.",
      ),
    );
  const element = html(
    "div.columns",
    {},
    html("div.stack", {}, phone, scoreboard.sides, scoreboard.headline, board.element, picture),
    html(
      "div.stack",
      {},
      scoreboard.status,
      warnings,
      html("div.pair.host-only", {}, controls),
      html("div.row.even", {}, peek, speechButton()),
      newMatch,
      card("Calls", feed),
      html(
        "section.card.devices",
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
    state = next;
    scoreboard.show(state);
    board.show(boardOf(state));
    showFeed(state.recent.length ? state.recent.slice(0, 5).map((call) => call.text) : ["None yet."]);
    showWarnings([...state.warnings, ...notices(state)]);
    write(camera, state.has_picture ? state.camera : `${state.camera}: no picture`);
    write(leds, LED_WORDS[state.leds]);
    undoButton.disabled = !state.undo;
    write(undoButton, state.undo ? `Undo ${state.undo_name}` : "Undo");
    if (phone) phone.hidden = state.has_picture;
    showInDialog?.(state);
  };
  return { element, show };
}
