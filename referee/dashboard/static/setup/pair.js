// @ts-check
// The page that a kiosk's code opens. It gives the code back, and so makes this phone the host.
import { request } from "../shared/api.js";
import { card, mainButton, warning } from "../shared/controls.js";
import { draw, h } from "../shared/view.js";
import { tellTime } from "./runs.js";

/** @type {Schemas["Paired"] | undefined} */
let paired;
let refusal = "";

async function becomeHost() {
  try {
    paired = await request("POST", "pairing", { code: location.hash.slice(1) });
    tellTime(await request("GET", "state"));
  } catch (error) {
    refusal = /** @type {Refusal} */ (error).message;
  }
}

const offer = () =>
  card(
    "Become the host",
    h("p", {}, "The host chooses the camera, names the players and puts calls right. This browser will remember it."),
    h("p.quiet", {}, "If your scanner has opened this in a window of its own, open it in your usual browser first."),
    warning(refusal),
    mainButton("Make this phone the host", becomeHost),
  );

/** @param {Schemas["Paired"]} links */
const welcome = ({ link_by_name }) =>
  card(
    "This phone is the host",
    h("a.button.primary", { href: "/" }, "Open the dashboard"),
    h(
      "p.quiet",
      {},
      "Copy this link, and keep it to yourself. It makes any phone the host, even if the address changes.",
    ),
    h("a", { href: link_by_name }, link_by_name),
  );

draw(/** @type {HTMLElement} */ (document.querySelector("main")), () => [
  h("h1", {}, "Giant Four referee"),
  paired ? welcome(paired) : offer(),
]);
