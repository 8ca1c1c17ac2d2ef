// @ts-check
// The choice of what to watch through: a camera of this computer, one on the network, or a phone.
import { addressChoice } from "./address.js";
import { attempt } from "../shared/api.js";
import { button, card, field, html, put, whenChanged, write } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";
import { embedded, partOf } from "../shared/view.js";
import { sentences, t } from "../shared/words.js";
import { comesBeforeTheChoice, firstStart } from "./first-start.js";
import { tellTime } from "./runs.js";

// Translators: "It" is the phone. "Advanced" and "Show Details" are buttons of Chrome and of Safari.
const WARNING = t(
  "It will warn that the connection is not private, because the referee made its own certificate. Choose Advanced or Show Details, and go on.",
);

/** @param {string} address */
const phoneCode = (address) => [
  html("h3", {}, t("Scan with the phone that is to be the camera")),
  html("img.code", { src: `/api/qr/phone?at=${address}`, alt: t("QR code of the camera page") }),
  html("p.quiet", {}, sentences(t("It must be on the same Wi-Fi as this computer."), WARNING)),
  addressChoice(),
];

/** @param {string | null} name */
const wayBack = (name) =>
  // Translators: {camera} is a camera's name or address, or "the phone", here and in the next few.
  name && button(t("Go back to {camera}", { camera: name }), () => attempt("POST", "cameras/back"));

/** What is going on until the next camera gives a picture, and the way out. */
function createWaiting() {
  const element = html("div.stack");
  /**
   * @param {State["awaited_camera"]} awaited
   * @param {boolean} hasCamera
   * @param {string} address
   */
  const draw = (awaited, hasCamera, address) => {
    if (!awaited) return put(element);
    const cure = awaited.is_phone
      ? t("If its page is still open, it carries on by itself.")
      : t("Check that it is plugged in and switched on.");
    const camera = awaited.name;
    const meanwhile = hasCamera && t("Until then, the camera stays as it is.");
    const words = awaited.remembered
      ? sentences(t("Waiting for {camera}, which was in use last time.", { camera }), cure)
      : sentences(t("Waiting for a picture from {camera}.", { camera }), meanwhile);
    return put(
      element,
      html("p.pill", { role: "status" }, words),
      awaited.is_phone && phoneCode(address),
      button(t("Stop waiting"), () => attempt("DELETE", "cameras/awaited")),
    );
  };
  const showFor = whenChanged(draw);
  /** @param {State} state */
  const show = (state) => showFor(state.awaited_camera, state.source !== "none", state.address);
  return { element, show };
}

function createSilentPhone() {
  const element = html("div.stack");
  const showFor = whenChanged((/** @type {string} */ address, /** @type {string | null} */ last) =>
    put(element, card(t("No picture comes from the phone"), phoneCode(address), wayBack(last))),
  );
  /** @param {State} state */
  const show = (state) => showFor(state.address, state.last_camera);
  return { element, show };
}

function networkCameraForm() {
  const typing = { autocomplete: "off", autocapitalize: "none", spellcheck: "false", inputmode: "url" };
  // Translators: An example of an address. Only "user" and "password" may change.
  const address = html("input", { type: "text", placeholder: t("rtsp://user:password@192.168.1.9/stream"), ...typing });
  const send = html("button.primary", {}, t("Use this camera"));
  const use = async () => {
    send.disabled = true;
    const worked = await submit(form, { address }, "POST", "cameras/network", { address: address.value });
    send.disabled = false;
    if (worked) [address.value, details.open] = ["", false];
  };
  const form = formOf(use, field(t("Its address, with any password"), address), send);
  const details = html("details", {}, html("summary", {}, t("Use a network camera")), form);
  return details;
}

/** @param {ListedCamera} camera */
function cameraButton({ index, name, in_use }) {
  const preview = html("img", { src: `/api/cameras/${index}/preview`, alt: "", onerror: () => preview.remove() });
  const onclick = () => attempt("POST", `cameras/${index}/use`);
  return html("button", { "aria-pressed": String(in_use), onclick }, preview, name);
}

/** @param {string} title */
export function createCameras(title) {
  const [inUse, list, ways] = [html("p", { role: "status" }), html("div.row.cameras"), html("div.row.even")];
  const waiting = createWaiting();
  const load = async () => {
    const [webcams = [], module] = await Promise.all([attempt("GET", "cameras"), attempt("GET", "cameras/module")]);
    const choices = webcams.map(cameraButton);
    if (module?.present) choices.push(button(t("The Pi's camera"), () => attempt("POST", "cameras/module")));
    put(list, choices.length ? choices : html("p.quiet", {}, t("No camera is plugged into this computer.")));
  };
  const others = [button(t("Look again"), load), button(t("Use a phone"), () => attempt("POST", "phone/use"))];
  const useNone = button(t("Use no camera"), () => attempt("DELETE", "cameras/in-use"));
  const loadFor = whenChanged(load);
  const showWays = whenChanged((/** @type {string | null} */ last, /** @type {boolean} */ hasCamera) =>
    put(ways, wayBack(last), hasCamera && useNone),
  );
  /** @param {State} state */
  const show = (state) => {
    inUse.hidden = state.source === "none";
    const { camera, has_picture } = state;
    write(
      inUse,
      has_picture ? t("In use: {camera}", { camera }) : t("In use: {camera}, but no picture comes", { camera }),
    );
    loadFor(camera);
    showWays(state.last_camera, state.live && state.source !== "none");
    waiting.show(state);
  };
  const element = card(title, inUse, waiting.element, list, html("div.pair", {}, others), networkCameraForm(), ways);
  return { element, show };
}

/**
 * What the host must do before there is a picture, if anything.
 * @param {Visitor} visitor
 */
export function createFirstStep({ host }, { chooses = true } = {}) {
  /** @type {{ element: HTMLElement, show: (state: State) => void } | undefined} */
  let step;
  const steps = { choose: () => createCameras(t("Choose a camera")), wait: createWaiting, scan: createSilentPhone };
  const showStep = whenChanged((/** @type {keyof steps | false} */ name) => {
    step = name ? steps[name]() : undefined;
  });
  return partOf((state) => {
    if (!host) return null;
    tellTime(state);
    const mayChoose = chooses && !comesBeforeTheChoice(state);
    const choosing = mayChoose && (state.source === "none" ? "choose" : state.awaited_camera && "wait");
    showStep(choosing || (state.source === "phone" && !state.has_picture && "scan"));
    return [(chooses || state.setup.is_demo) && firstStart(state), step && embedded(step, state)];
  });
}
