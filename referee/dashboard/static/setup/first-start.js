// @ts-check
// The first page that a new host sees, and the way from the demo to their own camera.
import { attempt } from "../shared/api.js";
import { button, card, mainButton } from "../shared/controls.js";
import { h, redraw } from "../shared/view.js";
import { t } from "../shared/words.js";
import { restoreControl } from "./backup.js";
import { untilNextRun } from "./runs.js";

/** @type {"welcome" | "opening" | "choosing"} */
let step = "welcome";
/** @type {string | undefined} */
let runWhoseNewsIsRead;

/** Uses the computer's camera if it has just one. Otherwise, or if that fails, the host chooses. */
async function useMyCamera() {
  step = "opening";
  redraw();
  const [webcams = [], module] = await Promise.all([attempt("GET", "cameras"), attempt("GET", "cameras/module")]);
  const routes = webcams.map((/** @type {ListedCamera} */ { index }) => `cameras/${index}/use`);
  if (module?.present) routes.push("cameras/module");
  if (routes.length === 1) await attempt("POST", routes[0]);
  step = "choosing";
}

/** @param {State} state */
async function watchDemo(state) {
  if (!(await attempt("POST", "demo"))) return;
  await untilNextRun(state, t("Starting the demo…"));
  location.reload();
}

/** @param {State} state */
async function leaveDemo(state) {
  if (!(await attempt("DELETE", "demo"))) return;
  step = "opening";
  const { setup } = await untilNextRun(state, t("Leaving the demo…"));
  if (setup.is_first_start) await useMyCamera();
  else step = "choosing";
}

/** @param {State} state */
const welcome = (state) =>
  h(
    "section.card.stack.welcome",
    {},
    h("h2", {}, t("Welcome")),
    h("p", {}, t("Point a camera at your giant Four in a Row. The referee calls each drop, each foul and the win.")),
    h(
      "div.pair",
      {},
      button(t("Watch a demo"), () => watchDemo(state)),
      mainButton(t("Use my camera"), useMyCamera),
    ),
    h("p.quiet", {}, t("Do you have matches from another computer?")),
    restoreControl(state),
  );

/** @param {State} state */
const demoCard = (state) =>
  h(
    "section.card.stack",
    {},
    h("p", {}, t("This is a demo: the referee is watching a drawn garden, and records nothing.")),
    mainButton(t("Use my camera"), () => leaveDemo(state)),
  );

/** @param {State} state */
function newsCard({ setup }) {
  const read = () => {
    runWhoseNewsIsRead = setup.run;
  };
  return (
    setup.news &&
    runWhoseNewsIsRead !== setup.run &&
    // Translators: The heading of the news of a backup that has been restored.
    card(t("The restore"), h("p", { role: "status" }, setup.news), button(t("OK"), read))
  );
}

/**
 * Says whether this stands in the place of the choice of camera.
 * @param {State} state
 */
export const comesBeforeTheChoice = ({ setup }) => step === "opening" || (setup.is_first_start && step === "welcome");

/** @param {State} state */
export function firstStart(state) {
  if (state.setup.is_demo) return demoCard(state);
  const opening = () =>
    card(t("Opening the camera…"), h("p", { role: "status" }, t("If the computer asks whether it may, allow it.")));
  return [newsCard(state), comesBeforeTheChoice(state) && (step === "opening" ? opening() : welcome(state))];
}
