// @ts-check
// The rehearsal: its steps as they are ticked off, the other devices, and the verdict.
import { attempt } from "../shared/api.js";
import { token } from "../shared/board.js";
import { button, card, html, put, whenChanged } from "../shared/dom.js";
import { reportButton } from "../game/report.js";
import { say } from "../shared/speech.js";

const WHY = "In two minutes, with a few discs, the referee finds out whether it can be left alone here.";
const SIDES = /** @type {const} */ (["A", "B"]);

// Only the device on which it was started speaks, and only while the referee's computer does not.
let startedHere = false;

async function start() {
  say(""); // Safari must first speak in a tap
  startedHere = Boolean(await attempt("POST", "rehearsal"));
  if (startedHere) location.hash = "#/camera";
}

/**
 * @param {boolean} done
 * @param {...unknown} children
 */
const item = (done, ...children) =>
  html(
    "li",
    {},
    html(done ? "span.tick.done" : "span.tick", { role: "img", "aria-label": done ? "Done" : "Not yet" }, done && "✓"),
    html("div.stack", {}, children),
  );

/** @param {RehearsalState} rehearsal */
function columnsOf({ columns, colours }) {
  const label = `${columns.filter((sides) => sides.length === SIDES.length).length} of 7 columns have both colours`;
  const discs = SIDES.map((side) =>
    columns.map((sides) => (sides.includes(side) ? token(side, colours[side]) : html("span.hole"))),
  );
  return html("div.dropped", { role: "img", "aria-label": label }, discs);
}

/** @param {RehearsalState} rehearsal */
function stepsOf(rehearsal) {
  const items = rehearsal.steps.map(({ name, text, done }) =>
    item(done, html(text === rehearsal.asked ? "strong" : "span", {}, text), name === "discs" && columnsOf(rehearsal)),
  );
  return [
    html("ol.ticks", { "aria-live": "polite" }, items),
    button("Finish now", () => attempt("DELETE", "rehearsal")),
    html("p.quiet", {}, "Nothing is called or recorded meanwhile."),
  ];
}

/** @param {RehearsalState} rehearsal */
function verdictOf({ number, verdict, verdict_text, advice, has_picture, ended_at }) {
  const alt = "The frame, with a cross on each hole that is hard to read";
  const when = new Date(ended_at ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const changes = advice.map((words) => html("li", {}, words));
  return [
    html(`p.verdict.${verdict}`, { role: "status" }, verdict_text),
    html("p.quiet", {}, `This camera was rehearsed on ${when}. If it or the light has changed, try again.`),
    changes.length > 0 && html("ul.contents", {}, changes),
    has_picture && html("img.weak", { src: `/api/rehearsal/picture?number=${number}`, alt }),
    html(
      "div.pair",
      {},
      verdict === "ready" && html("a.button.primary", { href: "#/" }, "Start playing"),
      button("Try again", start, verdict === "ready" ? "" : ".primary"),
      verdict !== "ready" && reportButton("Save a report", "It has what the referee saw of the rehearsal, as numbers."),
    ),
  ];
}

/** @param {Pick<State, "switches" | "leds" | "guest_has_come" | "address">} state */
function devicesOf({ switches: { speak, lights, lan }, leds, guest_has_come, address }) {
  /**
   * @param {"speak" | "lights" | "lan"} name
   * @param {string} label
   */
  const offer = (name, label) => button(label, () => attempt("PUT", "switches", { [name]: true }));
  const code = () => html("img.code", { src: `/api/qr/join?at=${address}`, alt: "QR code for a second phone" });
  const strip =
    leds === "connected" ? "The LEDs are connected. Each disc should light its own hole." : "Looking for the LEDs…";
  const phone = guest_has_come
    ? "A guest's phone has opened the page."
    : lan.on && ["Scan this with a second phone.", code()];
  const items = [
    speak.on
      ? item(!speak.trouble, speak.trouble ?? "The voice is on. Check that it can be heard at the frame.")
      : item(false, offer("speak", "Try the voice")),
    lights.on ? item(leds === "connected", lights.trouble ?? strip) : item(false, offer("lights", "Try the LEDs")),
    lan.on ? item(guest_has_come, lan.trouble ?? phone) : item(false, offer("lan", "Try a second phone")),
  ];
  return [html("h3", {}, "If you will use them"), html("ul.ticks", {}, items)];
}

export function createRehearsal() {
  const [progress, devices] = [html("div.stack"), html("div.stack")];
  const element = card("Rehearsal", progress, devices);
  const showProgress = whenChanged((/** @type {RehearsalState | null} */ rehearsal) => {
    if (rehearsal) put(progress, rehearsal.verdict ? verdictOf(rehearsal) : stepsOf(rehearsal));
    else put(progress, html("p", {}, WHY), button("Start the rehearsal", start, ".primary"));
  });
  const showDevices = whenChanged((/** @type {Parameters<typeof devicesOf>[0] | null} */ state) =>
    put(devices, state && devicesOf(state)),
  );
  /** @param {State} state */
  const show = ({ rehearsal, live, source, switches, leds, guest_has_come, address }) => {
    element.hidden = !live || source === "none";
    showProgress(rehearsal);
    showDevices(rehearsal && { switches, leds, guest_has_come, address });
    sayOnce(
      rehearsal?.asked ?? rehearsal?.verdict_text,
      startedHere && !(switches.speak.on && !switches.speak.trouble),
    );
  };
  return { element, show };
}

const sayOnce = whenChanged((/** @type {string | null} */ words, /** @type {boolean} */ aloud) => {
  if (words && aloud) say(words);
});

/**
 * On the Live page, it leads a new host to the rehearsal, and back to one that is under way.
 * @param {Visitor} visitor
 */
export function createInvitation({ host }) {
  const element = html("div.stack");
  const showFor = whenChanged((/** @type {boolean} */ invited, /** @type {boolean} */ underWay) =>
    put(
      element,
      invited && card("Before the guests come", html("p", {}, WHY), button("Start the rehearsal", start, ".primary")),
      underWay && html("a.button.primary", { href: "#/camera" }, "Back to the rehearsal"),
    ),
  );
  /** @param {State} state */
  const show = ({ wants_rehearsal, has_picture, plies, rehearsal }) =>
    showFor(host && wants_rehearsal && has_picture && !plies.length, host && Boolean(rehearsal?.asked));
  return { element, show };
}
