// @ts-check
// The choice of what to watch through: a camera of this computer, or a phone.
import { addressChoice } from "./address.js";
import { attempt } from "./api.js";
import { button, card, html, put, toast, whenChanged } from "./dom.js";

const SWITCH_MS = 2000;
const WARNING =
  "It will warn that the connection is not private, because the referee made its own certificate. Choose Advanced or Show Details, and go on.";

/** @param {string} title */
export function camerasCard(title) {
  const list = html("div.row.cameras");
  /**
   * @param {string} path
   * @param {string} name
   */
  const use = async (path, name) => {
    if (!(await attempt("POST", `${path}/use`))) return;
    toast(`Now watching through ${name}.`);
    setTimeout(load, SWITCH_MS);
  };
  /** @param {CameraChoice} camera */
  const choice = ({ index, name, in_use }) => {
    const preview = html("img", { src: `/api/cameras/${index}/preview`, alt: "", onerror: () => preview.remove() });
    return html(
      "button",
      { "aria-pressed": String(in_use), onclick: () => use(`cameras/${index}`, name) },
      preview,
      name,
    );
  };
  const load = async () => {
    const cameras = (await attempt("GET", "cameras")) ?? [];
    put(list, cameras.length ? cameras.map(choice) : html("p.quiet", {}, "No camera is plugged into this computer."));
  };
  load();
  const others = [button("Look again", load), button("Use a phone", () => use("phone", "a phone"))];
  return card(title, list, html("div.pair", {}, others));
}

/** @param {string} address */
const phoneCard = (address) =>
  card(
    "Scan with the phone that is to be the camera",
    html("img.code", { src: `/api/qr/phone?at=${address}`, alt: "QR code of the camera page" }),
    html("p.quiet", {}, `It must be on the same Wi-Fi as this computer. ${WARNING}`),
    addressChoice(),
  );

/**
 * What the host must do before there is a picture, if anything.
 * @param {Visitor} visitor
 */
export function createFirstStep({ host }, { chooses = true } = {}) {
  const element = html("div.stack");
  /**
   * @param {State["source"] | false} source
   * @param {string} address
   */
  const draw = (source, address) =>
    put(
      element,
      source === "none" && chooses && camerasCard("Choose a camera"),
      source === "phone" && phoneCard(address),
    );
  const showFor = whenChanged(draw);
  /** @param {State} state */
  const show = (state) => showFor(host && !state.has_picture && state.source, state.address);
  return { element, show };
}
