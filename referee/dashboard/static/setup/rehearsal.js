// @ts-check
// The rehearsal: its steps as they are ticked off, the other devices, and the verdict.
import { attempt } from "../shared/api.js";
import { token } from "../shared/board.js";
import { button, card, html, put, whenChanged } from "../shared/dom.js";
import { reportButton } from "../game/report.js";
import { say } from "../shared/speech.js";
import { dateAndTime, plural, t, within } from "../shared/words.js";

const WHY = t("In two minutes, with a few discs, the referee finds out whether it can be left alone here.");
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
    html(
      done ? "span.tick.done" : "span.tick",
      { role: "img", "aria-label": done ? within("a step", "Done") : within("a step", "Not yet") },
      done && "✓",
    ),
    html("div.stack", {}, children),
  );

/** @param {RehearsalState} rehearsal */
function columnsOf({ columns, colours }) {
  const count = columns.filter((sides) => sides.length === SIDES.length).length;
  const label = plural("{count} of 7 columns has both colours", "{count} of 7 columns have both colours", count);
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
    button(t("Finish now"), () => attempt("DELETE", "rehearsal")),
    html("p.quiet", {}, t("Nothing is called or recorded meanwhile.")),
  ];
}

/** @param {RehearsalState} rehearsal */
function verdictOf({ number, verdict, verdict_text, advice, has_picture, ended_at }) {
  const alt = t("The frame, with a cross on each hole that is hard to read");
  const when =
    ended_at &&
    // Translators: {date} is a date and a time.
    t("This camera was rehearsed on {date}. If it or the light has changed, try again.", {
      date: dateAndTime(ended_at),
    });
  const changes = advice.map((words) => html("li", {}, words));
  return [
    html(`p.verdict.${verdict}`, { role: "status" }, verdict_text),
    html("p.quiet", {}, when),
    changes.length > 0 && html("ul.contents", {}, changes),
    has_picture && html("img.weak", { src: `/api/rehearsal/picture?number=${number}`, alt }),
    html(
      "div.pair",
      {},
      verdict === "ready" && html("a.button.primary", { href: "#/" }, t("Start playing")),
      button(t("Try again"), start, verdict === "ready" ? "" : ".primary"),
      verdict !== "ready" &&
        reportButton(t("Save a report"), t("It has what the referee saw of the rehearsal, as numbers.")),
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
  const code = () => html("img.code", { src: `/api/qr/join?at=${address}`, alt: t("QR code for a second phone") });
  const strip =
    leds === "connected"
      ? t("The LEDs are connected. Each disc should light its own hole.")
      : t("Looking for the LEDs…");
  const phone = guest_has_come
    ? t("A guest's phone has opened the page.")
    : lan.on && [t("Scan this with a second phone."), code()];
  const items = [
    speak.on
      ? item(!speak.trouble, speak.trouble ?? t("The voice is on. Check that it can be heard at the frame."))
      : item(false, offer("speak", t("Try the voice"))),
    lights.on ? item(leds === "connected", lights.trouble ?? strip) : item(false, offer("lights", t("Try the LEDs"))),
    lan.on ? item(guest_has_come, lan.trouble ?? phone) : item(false, offer("lan", t("Try a second phone"))),
  ];
  // Translators: The heading of the trials of the voice, the LEDs and a second phone.
  return [html("h3", {}, t("If you will use them")), html("ul.ticks", {}, items)];
}

export function createRehearsal() {
  const [progress, devices] = [html("div.stack"), html("div.stack")];
  const element = card(t("Rehearsal"), progress, devices);
  const showProgress = whenChanged((/** @type {RehearsalState | null} */ rehearsal) => {
    if (rehearsal) put(progress, rehearsal.verdict ? verdictOf(rehearsal) : stepsOf(rehearsal));
    else put(progress, html("p", {}, WHY), button(t("Start the rehearsal"), start, ".primary"));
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
      invited &&
        card(t("Before the guests come"), html("p", {}, WHY), button(t("Start the rehearsal"), start, ".primary")),
      underWay && html("a.button.primary", { href: "#/camera" }, t("Back to the rehearsal")),
    ),
  );
  /** @param {State} state */
  const show = ({ wants_rehearsal, has_picture, plies, rehearsal }) =>
    showFor(host && wants_rehearsal && has_picture && !plies.length, host && Boolean(rehearsal?.asked));
  return { element, show };
}
