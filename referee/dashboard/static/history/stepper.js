// @ts-check
// Steps through one round, call by call.
import { arrowHead, landingIn, withStrayDiscs } from "../shared/board.js";
import { button, mainButton } from "../shared/controls.js";
import { CAPTIONS } from "../shared/evidence.js";
import { h, redraw } from "../shared/view.js";
import { t, within } from "../shared/words.js";

const UNSHOWN = ["match_start", "colours"];
const STEP_MS = 900;
const DESCRIPTIONS = { before: t("The frame before the call"), after: t("The frame after the call") };

/** @param {LoggedCall} step */
const isWon = ({ type, board }) => type !== "foul" && board.marked.length > 1;

/**
 * Describes the pictures that were kept of a call.
 * @param {number} id of the match
 * @param {LoggedCall} step
 */
function evidence(id, { line, evidence: moments }) {
  const figures = moments.map((moment) => {
    const image = h("img", { src: `/api/matches/${id}/evidence/${line}/${moment}`, alt: DESCRIPTIONS[moment] });
    return h("figure", {}, image, h("figcaption.quiet", {}, CAPTIONS[moment]));
  });
  return h("div.evidence", {}, figures.length ? figures : h("p.quiet", {}, t("No picture was kept for this.")));
}

/**
 * Keeps a place in a round. Until someone moves it, that is the round's end.
 * @param {AbortSignal} signal
 */
export function createStepper(signal) {
  /** @type {number | undefined} */
  let chosen;
  let timer = 0;
  let [index, ending] = [0, 0];

  const stop = () => {
    clearInterval(timer);
    timer = 0;
  };
  /** @param {number} wanted */
  const stopAt = (wanted) => {
    stop();
    chosen = wanted;
    redraw();
  };
  const play = () => {
    chosen = index < ending ? index : 0;
    timer = setInterval(() => {
      chosen = index + 1;
      if (chosen >= ending) stop();
      redraw();
    }, STEP_MS);
  };
  /** @param {KeyboardEvent} event */
  const onKey = ({ key, target }) => {
    const by = key === "ArrowLeft" ? -1 : key === "ArrowRight" ? 1 : 0;
    if (by && !(/** @type {Element} */ (target).closest("input, [aria-modal]"))) stopAt(index + by);
  };
  addEventListener("keydown", onKey);
  signal.addEventListener("abort", () => {
    stop();
    removeEventListener("keydown", onKey);
  });

  /**
   * @param {MatchWithRound} match
   * @param {{ showsEvidence: boolean, explore: ((line: number, moves?: string) => unknown) | null }} offers
   * @returns {Scene}
   */
  return (match, { showsEvidence, explore }) => {
    const told = match.log.filter((line) => !UNSHOWN.includes(line.type));
    const steps = told.length ? told : match.log;
    const result = steps.map((step) => step.type === "round_end" || step.kind === "result").lastIndexOf(true);
    ending = match.rounds[0].result && result >= 0 ? result : steps.length - 1;
    index = Math.max(0, Math.min(steps.length - 1, chosen === undefined ? ending : chosen));
    const step = steps[index];
    const { grid, marked } = step.board;
    const isFoul = step.type === "foul";
    // A won position has nothing left to try, so there it is the one before the winning move.
    const open = steps
      .slice(0, index + 1)
      .filter((each) => !isWon(each) && each.type !== "foul")
      .pop();
    /** @param {string} [moves] */
    const exploreHere = (moves) => {
      stopAt(index);
      return explore && open && explore(open.line, moves);
    };
    /** @param {number} column */
    const target = (column) =>
      open === step && landingIn(grid, column)
        ? { label: t("Try column {column}", { column }), head: arrowHead(), onTap: () => exploreHere(String(column)) }
        : null;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ event) => stopAt(event.target.valueAsNumber);
    return {
      board: {
        grid: withStrayDiscs(grid, isFoul ? step : null),
        marked,
        marking: isFoul ? "foul" : isWon(step) ? "win" : "last",
        taps: explore ? { column: target } : undefined,
      },
      words: step.text,
      controls: [
        // Translators: It names a replay's slider, for a screen reader.
        h("input", { type: "range", "aria-label": t("Step"), min: 0, max: steps.length - 1, value: index, oninput }),
        h(
          "div.bar.stepper",
          {},
          // Translators: This and the next three buttons stand side by side on a phone, so each has about 9 letters.
          button(within("replay", "Back"), () => stopAt(index - 1), { disabled: index === 0 }),
          timer ? mainButton(t("Stop"), stop) : mainButton(within("replay", "Play"), play),
          button(within("replay", "Next"), () => stopAt(index + 1), { disabled: index === steps.length - 1 }),
          // Translators: A button for trying other moves, of about 9 letters.
          explore && button(t("Explore"), () => exploreHere(), { disabled: !open }),
        ),
        showsEvidence && evidence(match.id, step),
      ],
    };
  };
}
