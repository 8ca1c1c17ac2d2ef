// Calibration: the choice of camera, the corners, the colours, the lens, and advice on the view.
import { attempt, request } from "../shared/api.js";
import { token } from "../shared/board.js";
import { createCameras, createFirstStep } from "./camera-choice.js";
import { toast } from "../shared/dialog.js";
import { button, card, html, pause, put, whenChanged, write } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { createGridOverlay, pointIn } from "./grid-overlay.js";
import { livePicture } from "./picture.js";
import { createRehearsal } from "./rehearsal.js";
import { createSwitches } from "./switches.js";

const POLL_MS = 400;
const DRAG = t("The grid should pass through every hole. If it doesn't, drag the four rings onto the corner holes.");
const TAPS = [t("Tap a disc of one colour in the picture."), t("Now tap a disc of the other colour.")];

function adviceOf({ advice, measures, fits }) {
  const troubles = [...Object.values(advice), !fits && t("The saved corners no longer fit, and are not being used.")];
  const pills = troubles.filter(Boolean).map((words) => html("p.pill", {}, words));
  const figures =
    measures &&
    t("Holes {pixels} pixels apart · light {level} of 255", {
      pixels: Math.round(measures.pitch_px),
      level: measures.level,
    });
  return [
    pills.length ? pills : html("p", {}, t("Nothing is wrong so far. A rehearsal tells how well the discs show.")),
    figures && html("p.quiet", {}, figures),
  ];
}

export function cameraPage(signal, visitor) {
  const firstStep = createFirstStep(visitor, { chooses: false });
  const [cameras, switches, rehearsal] = [createCameras(t("Cameras")), createSwitches(), createRehearsal()];
  let [calibration, taps] = [null, null];
  const [hint, advice, saved] = [html("p", { role: "status" }, DRAG), html("div.stack"), html("div.row.quiet")];
  const save = async (method, path, body, done) =>
    (await attempt(method, `calibration${path}`, body)) && (toast(done), true);
  const picture = html(
    "div.picture",
    {},
    livePicture("camera/picture", signal, () => calibration?.has_picture),
  );
  const overlay = createGridOverlay(picture, () => (pending.hidden = false));
  const release = () => (overlay.release(), (pending.hidden = true));
  const saveCorners = async () =>
    (await save("PUT", "/corners", { corners: overlay.corners() }, t("The corners are saved."))) && release();
  const pending = html(
    "div.pair",
    { hidden: true },
    button(t("Use these corners"), saveCorners, ".primary"),
    button(t("Cancel"), release),
  );

  const setTaps = (next) => {
    taps = next;
    write(hint, taps ? TAPS[taps.length] : DRAG);
    picture.classList.toggle("tapping", Boolean(taps));
    overlay.handles.forEach((handle) => (handle.hidden = Boolean(taps)));
    teach.setAttribute("aria-pressed", Boolean(taps));
  };
  const teach = button(
    t("Tap a disc of each colour"),
    () => (setTaps(taps ? null : []), picture.scrollIntoView({ block: "nearest" })),
  );
  picture.addEventListener("click", (event) => {
    const all = taps && [...taps, pointIn(picture, event)];
    if (all?.length === TAPS.length) save("PUT", "/colours", { taps: all }, t("The colours are saved."));
    if (all) setTaps(all.length < TAPS.length ? all : null);
  });
  const mirror = button(t("Mirror the board"), () =>
    save("PUT", "/mirror", { mirrored: !calibration.profile.mirrored }, t("Saved.")),
  );
  const lens = button(t("Correct a wide-angle lens"), () =>
    save("POST", "/lens", null, t("The lens is fitted to the rows.")),
  );
  const forget = button(t("Back to automatic"), () => save("DELETE", "", null, t("The frame is found afresh.")));

  const showAdvice = whenChanged((measured) => put(advice, adviceOf(measured)));
  const showSaved = whenChanged(({ corners, lens, colours, mirrored }) => {
    const kept = [corners && t("corners"), lens && t("lens"), colours && t("colours")].filter(Boolean).join(", ");
    const discs = colours?.map((rgb, index) => token("AB"[index], { rgb }));
    put(
      saved,
      kept
        ? // Translators: {things} is some of "corners, lens, colours".
          t("Saved for this camera: {things}.", { things: kept })
        : t("Nothing is needed: the referee finds the frame itself."),
      discs,
    );
    mirror.setAttribute("aria-pressed", mirrored);
  });
  (async () => {
    for (; !signal.aborted; await pause(POLL_MS)) {
      calibration = await request("GET", "calibration").catch(() => calibration);
      if (!calibration) continue;
      const { holes, profile, ...measured } = calibration;
      overlay.show(holes);
      showAdvice(measured);
      showSaved(profile);
    }
  })();
  const tools = card(t("Calibration"), saved, teach, lens, mirror, forget);
  const [view, adviceCard] = [html("div.stack", {}, picture, pending, hint), card(t("Advice"), advice)];
  const columns = [
    html("div.stack", {}, firstStep.element, rehearsal.element, view),
    html("div.stack", {}, adviceCard, cameras.element, switches.element, tools),
  ];
  const element = html("div.stack", {}, html("h1", {}, t("Camera")), html("div.columns", {}, columns));
  const show = (state) => {
    for (const each of [view, adviceCard, tools]) each.hidden = state.source === "none";
    for (const part of [firstStep, rehearsal, cameras, switches]) part.show(state);
  };
  return { element, show };
}
