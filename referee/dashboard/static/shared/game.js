// @ts-check
// Follows the game. The whole state comes first on each connection, and again at each change, so no page is behind.
import { link, subscribe } from "./api.js";
import { noteRevision } from "./taps.js";
import { draw, h, redraw } from "./view.js";
import { t } from "./words.js";

// The referee sends a heartbeat every 3 s. A phone that has left the Wi-Fi gets no error, only silence.
const SILENCE_MS = 8000;

/** @type {State} */
let latest;

/** Gives the state as it is now, for a dialog that stays open while play goes on. */
export const currentState = () => latest;

/**
 * Adds a view of the game to the page. It shows from the first state on.
 * @param {(state: State) => unknown} view
 */
export function show(view) {
  draw(document.body.appendChild(document.createElement("div")), () => latest && view(latest));
}

/**
 * Keeps `currentState` up to date, and says so on the page while the link is lost.
 * @param {(remark: { words: string, weight: string }) => void} onRemark
 * @param {(state: State) => void} [onState]
 */
export function followGame(onRemark, onState) {
  /** @param {any} message */
  const onMessage = (message) => {
    if (message.type === "say") onRemark(message);
    if (message.type !== "state") return;
    latest = noteRevision(message);
    if (onState) onState(latest);
    redraw();
  };
  /** @param {boolean} isUp */
  const onLink = (isUp) => {
    if (isUp !== link.isLost) return;
    link.isLost = !isUp;
    if (isUp) link.connections += 1;
    redraw();
  };
  const banner = document.body.appendChild(document.createElement("div"));
  banner.className = "notice";
  draw(
    banner,
    () => link.isLost && h("div.lost", { role: "alert" }, t("The link to the referee is lost. Reconnecting…")),
  );
  subscribe("events?state=true", onMessage, { onLink, silenceMs: SILENCE_MS });
}
