// @ts-check
// The page that a kiosk's code opens. It gives the code back, and so makes this phone the host.
import { request } from "../shared/api.js";
import { card, mainButton, warning } from "../shared/controls.js";
import { languageChoice } from "../shared/language-choice.js";
import { draw, h } from "../shared/view.js";
import { t } from "../shared/words.js";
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
    t("Become the host"),
    h(
      "p",
      {},
      t("The host chooses the camera, names the players and puts calls right. This browser will remember it."),
    ),
    h("p.quiet", {}, t("If your scanner has opened this in a window of its own, open it in your usual browser first.")),
    warning(refusal),
    mainButton(t("Make this phone the host"), becomeHost),
  );

/** @param {Schemas["Paired"]} links */
const welcome = ({ link_by_name }) =>
  card(
    t("This phone is the host"),
    h("a.button.primary", { href: "/" }, t("Open the dashboard")),
    h(
      "p.quiet",
      {},
      t("Copy this link, and keep it to yourself. It makes any phone the host, even if the address changes."),
    ),
    h("a", { href: link_by_name }, link_by_name),
  );

draw(/** @type {HTMLElement} */ (document.querySelector("main")), () => [
  h("div.titled", {}, h("h1", {}, t("Giant Four referee")), !paired && languageChoice()),
  paired ? welcome(paired) : offer(),
]);
