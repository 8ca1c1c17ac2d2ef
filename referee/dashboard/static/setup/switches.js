// @ts-check
// What the host switches on and off: phones, the computer's voice, the LEDs and clips.
import { addressChoice } from "./address.js";
import { attempt } from "../shared/api.js";
import { button, card, html, put, whenChanged, write } from "../shared/dom.js";
import { partOf } from "../shared/view.js";
import { t } from "../shared/words.js";
import { createLightsForm } from "./lights.js";
import { wifiForm } from "./wifi.js";

const LED_WORDS = {
  none: t("For a strip on a USB lead, or WLED over Wi-Fi."),
  connected: t("The strip is connected."),
  disconnected: t("Looking for the strip…"),
};
const CLIPS = t("Seven seconds of each win and foul, for the TV and for guests. They show whoever is in the picture.");

/** @typedef {"lan" | "speak" | "lights" | "clips"} SwitchName */

/**
 * @param {SwitchName} name
 * @param {string} label
 * @param {(state: State) => string} describe
 */
function createSwitch(name, label, describe) {
  let on = false;
  const toggle = button(label, () => attempt("PUT", "switches", { [name]: !on }), ".switch");
  const note = html("p", { role: "status" });
  toggle.setAttribute("role", "switch");
  /** @param {State} state */
  const show = (state) => {
    const { trouble } = state.switches[name];
    on = state.switches[name].on;
    toggle.setAttribute("aria-checked", String(on));
    note.className = trouble ? "pill" : "quiet";
    write(note, trouble ?? describe(state));
  };
  return { element: html("div.switched", {}, toggle, note), show };
}

/**
 * @param {string} address
 * @param {string | null} wifi
 */
const codes = (address, wifi) => [
  html("img.code", { src: `/api/qr/join?at=${address}`, alt: t("QR code for guests") }),
  addressChoice(),
  wifiForm(wifi),
  html(
    "details",
    {},
    html("summary", {}, t("Be the host from a phone")),
    html(
      "div.stack",
      {},
      html("img.code", { src: `/api/qr/host?at=${address}`, alt: t("QR code for the host") }),
      html("p.quiet", {}, t("Whoever scans this one can change the game and see the camera.")),
    ),
  ),
];

export function createSwitches() {
  const lan = createSwitch("lan", t("Let phones join"), ({ switches }) =>
    switches.lan.on
      ? t("Guests on this Wi-Fi can scan this, and follow.")
      : t("Only this computer can open these pages."),
  );
  const speak = createSwitch("speak", t("Voice"), () => t("The referee's computer says fouls, wins and who is next."));
  const lights = createSwitch("lights", t("LEDs"), ({ leds }) => LED_WORDS[leds]);
  const lightsForm = partOf(createLightsForm());
  const clips = createSwitch("clips", t("Clips"), () => CLIPS);
  const [joining, forgotten] = [html("div.stack"), html("p.pill", { role: "alert" })];
  const showCodes = whenChanged((/** @type {string | false} */ address, /** @type {string | null} */ wifi) =>
    put(joining, address && codes(address, wifi)),
  );
  /** @param {State} state */
  const show = (state) => {
    for (const each of [lan, speak, lights, lightsForm, clips]) each.show(state);
    showCodes(state.switches.lan.on && !state.switches.lan.trouble && state.address, state.wifi);
    write(forgotten, state.switches.trouble ?? "");
  };
  return {
    element: card(
      t("Phones, voice, LEDs and clips"),
      forgotten,
      lan.element,
      joining,
      speak.element,
      lights.element,
      lightsForm.element,
      clips.element,
    ),
    show,
  };
}
