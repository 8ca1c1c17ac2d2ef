// Talks to the referee.
import { html, toast } from "./dom.js";
import { ignoreSecondTap, noteRevision } from "./taps.js";
import { redraw } from "./view.js";

const UNREACHABLE = "The referee can't be reached. Check that it is running, and the Wi-Fi.";
// The referee sends a heartbeat every 3 s. A phone that has left the Wi-Fi gets no error, only silence.
const SILENCE_MS = 8000;
const RETRY_MS = 1000;

/** How the link to the referee stands. */
export const link = { isLost: false, connections: 0 };

/** Throws an Error whose message is fit to show. */
export async function request(method, path, body) {
  const json = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  if (method !== "GET") ignoreSecondTap();
  const response = await fetch(`/api/${path}`, { method, ...json }).catch(() => Promise.reject(Error(UNREACHABLE)));
  const answer = await response.json().catch(() => ({}));
  if (!response.ok)
    throw Object.assign(Error(answer.detail ?? UNREACHABLE), { field: answer.field, status: response.status });
  return answer;
}

/** Shows a refusal, and then gives undefined. */
export const attempt = (...args) => request(...args).catch((error) => toast(error.message));

/** Keeps a WebSocket open until `signal` aborts. `onLink` hears whether it is up. */
export function subscribe(path, onMessage, { onLink = () => {}, signal, silenceMs } = {}) {
  let socket, timer;
  const hangUp = () => {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = (event) => event.target.close();
    else socket.close();
  };
  const retry = () => {
    hangUp();
    onLink(false);
    timer = setTimeout(connect, RETRY_MS);
  };
  const expect = () => {
    clearTimeout(timer);
    if (silenceMs) timer = setTimeout(retry, silenceMs);
  };
  const connect = () => {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      expect();
      onLink(true);
      onMessage(JSON.parse(data));
    };
    expect();
  };
  signal?.addEventListener("abort", hangUp);
  connect();
}

/**
 * The whole state comes first on each connection, and again whenever it changes, so a page is never behind.
 * Its `links_lost` tells a page to fetch again whatever else it shows.
 */
export function followGame(onState, onRemark = () => {}) {
  const banner = html("div.lost", { role: "alert", hidden: true }, "The link to the referee is lost. Reconnecting…");
  document.body.append(banner);
  let links_lost = 0;
  const onMessage = (message) => {
    if (message.words) onRemark(message);
    if (message.type !== "state") return;
    onState(noteRevision({ ...message, links_lost }));
    redraw();
  };
  const onLink = (up) => {
    links_lost += !up;
    link.connections += up && link.isLost;
    link.isLost = !up;
    banner.hidden = up;
    if (!up) document.querySelector("dialog.foul")?.close("lost");
  };
  subscribe("events?state=true", onMessage, { onLink, silenceMs: SILENCE_MS });
}
