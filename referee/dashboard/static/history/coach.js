// @ts-check
// The coach: trying moves in a stored round, seeing why one was a mistake, and finding a better one.
import { attempt } from "../shared/api.js";
import { arrowHead, landingIn } from "../shared/board.js";
import { button, card, mainButton } from "../shared/controls.js";
import { pause } from "../shared/dom.js";
import { fetched } from "../shared/fetched.js";
import { SIDES } from "../shared/scoreboard.js";
import { h, redraw } from "../shared/view.js";
import { percent, plural, sentences, t } from "../shared/words.js";
import { badge, prospectInWords } from "./prospects.js";

/** @typedef {Schemas["Study"]} Study */
/** @typedef {Schemas["Option"]} Option */
/**
 * @typedef {object} Sitting What the coach has on the board.
 * @property {"exploring" | "showing" | "asking" | "playing"} phase
 * @property {{ line?: number, lesson?: Schemas["Lesson"] }} start a line of the log, or the position before a mistake
 * @property {string[]} tried the moves since
 * @property {Study} study
 * @property {Option} [miss] the last wrong answer to "Try again"
 */

const PLAY_OUT_MS = 700;

/**
 * Describes a move that was or could be played, where its disc would lie or leave.
 * @param {Study} study
 * @param {string} ply
 * @param {"right" | "wrong"} sign
 */
function ghostsOf({ grid, turn, options }, ply, sign) {
  const option = options.find((each) => each.ply === ply);
  const cell = option && (option.pop ? { column: option.column, row: 1 } : landingIn(grid, option.column));
  return cell && turn ? [{ ...cell, side: turn, sign }] : [];
}

/**
 * Describes the moves that can be tapped: a drop above each column, and under the board a button for each pop.
 * @param {Study} study
 * @param {(option: Option) => unknown} onTap
 * @param {boolean} tells whether to give away where each leads
 */
function offers({ options }, onTap, tells) {
  /** @param {Option} option */
  const labelOf = (option) => {
    const values = { column: option.column, prospect: prospectInWords(option) };
    if (!tells) return option.pop ? t("Pop column {column}", values) : t("Try column {column}", values);
    // Translators: {prospect} is a whole sentence, as "It wins in 3 moves."
    return option.pop ? t("Pop column {column}. {prospect}", values) : t("Try column {column}. {prospect}", values);
  };
  /** @param {number} column */
  const target = (column) => {
    const option = options.find((each) => each.column === column && !each.pop);
    if (!option) return null;
    const head = tells ? badge(option) : arrowHead();
    return { label: labelOf(option), head, onTap: () => onTap(option) };
  };
  const pops = options
    .filter((option) => option.pop)
    .map((option) => button(labelOf(option), () => onTap(option), { key: option.ply }));
  return { taps: { column: target }, pops: pops.length > 0 && h("div.choices.pops", {}, pops) };
}

/**
 * Makes the coach of one round.
 * @param {string} path of the round, under /api
 * @param {AbortSignal} signal
 */
export function createCoach(path, signal) {
  /** @type {Sitting | undefined} */
  let sitting;
  let turns = 0; // so that an answer which comes late is dropped
  let isThinking = false;

  /**
   * Asks for something, and gives undefined if it is refused, or if something else has been asked for since.
   * @param {string} route
   */
  const ask = async (route) => {
    const turn = ++turns;
    isThinking = true;
    const answer = await attempt("GET", `${path}/${route}`);
    if (turn !== turns || signal.aborted) return undefined;
    isThinking = false;
    return answer;
  };
  /**
   * Puts a position on the board, and gives the new sitting if that has worked.
   * @param {Sitting["phase"]} phase
   * @param {Sitting["start"]} start
   * @param {string[]} tried
   */
  const sit = async (phase, start, tried) => {
    const query = new URLSearchParams({ moves: (start.lesson ? start.lesson.moves : "") + tried.join("") });
    if (start.line) query.set("line", String(start.line));
    const study = await ask(`position?${query}`);
    if (study) sitting = { phase, start, tried, study };
    redraw();
    return study && sitting;
  };
  const leave = () => {
    turns += 1;
    isThinking = false;
    sitting = undefined;
  };
  /**
   * Plays both sides' best moves after a right answer, for as long as a win or a draw is sure.
   * @param {Sitting["start"]} start
   * @param {Option} answer
   */
  const playOut = async (start, answer) => {
    const isSure = answer.fate === "win" || answer.fate === "draw";
    let now = await sit("playing", start, [answer.ply]);
    while (now && isSure) {
      const { tried, study } = /** @type {Sitting} */ (now);
      const best = study.options.find(({ ply, fate }) => ply === study.best && fate !== "unknown");
      if (!best) return;
      const turn = turns;
      await pause(PLAY_OUT_MS);
      now = turn === turns && (await sit("playing", start, [...tried, best.ply]));
    }
  };

  /**
   * @param {Sitting} now
   * @param {MatchWithRound["names"]} names
   * @returns {Scene}
   */
  const sceneOf = (now, names) => {
    /** @param {Side} side */
    const nameOf = (side) => names[side].join(" & ");
    /** @param {Side} side */
    const wins = (side) => plural("{name} wins.", "{name} win.", names[side].length, { name: nameOf(side) });
    /** @param {Side} side */
    const toPlay = (side) => plural("{name} to play.", "{name} to play.", names[side].length, { name: nameOf(side) });
    const { phase, start, tried, study, miss } = now;
    const { lesson } = start;
    const { grid, marked, turn, winner } = study;
    const board = { grid, marked, marking: /** @type {"win" | "last"} */ (winner ? "win" : "last") };
    const tryMove = (/** @type {Option} */ { ply }) => sit("exploring", start, [...tried, ply]);
    const tryAgain = () => sit("asking", start, []);
    const done = button(t("Back to the replay"), leave);
    const limit = study.limit && h("p.quiet.limit", {}, study.limit);
    const ending = winner ? wins(winner) : t("It's a draw.");

    if (lesson && phase === "showing") {
      const { taps, pops } = offers(study, tryMove, true);
      const better = lesson.better.flatMap((ply) => ghostsOf(study, ply, "right"));
      const ghosts = [...ghostsOf(study, lesson.played, "wrong"), ...better];
      return {
        board: { grid, marked: lesson.cells, marking: "line", ghosts, taps },
        words: [lesson.text, " ", h("span", {}, lesson.why)],
        controls: [pops, h("div.bar", {}, mainButton(t("Try again"), tryAgain), done), limit],
      };
    }
    if (lesson && phase === "asking") {
      const answer = (/** @type {Option} */ option) =>
        lesson.better.includes(option.ply) ? playOut(start, option) : Object.assign(now, { miss: option });
      const { taps, pops } = offers(study, answer, false);
      const verdict = miss && (miss.fate === "win" ? t("There is a quicker win.") : prospectInWords(miss));
      return {
        board: { ...board, ghosts: miss ? ghostsOf(study, miss.ply, "wrong") : [], taps },
        words: miss
          ? [t("Not that one. Try another."), " ", h("span", {}, verdict)]
          : t("Find a better move for {name}, and tap its column.", { name: nameOf(lesson.player) }),
        controls: [
          pops,
          h(
            "div.bar",
            {},
            button(t("Show me"), () => sit("showing", start, [])),
            done,
          ),
        ],
      };
    }
    if (phase === "playing") {
      const explore = button(t("Explore"), () => sit("exploring", start, turn ? tried : tried.slice(0, 1)));
      return {
        board: { ...board, taps: { column: () => null } },
        // Translators: The right move has been found.
        words: sentences(t("That's it!"), !turn && ending),
        controls: h("div.bar", {}, explore, done),
      };
    }
    const { taps, pops } = offers(study, tryMove, true);
    const takeBack = () => sit("exploring", start, tried.slice(0, -1));
    return {
      board: { ...board, taps },
      words: turn ? sentences(toPlay(turn), t("Tap a column to try it.")) : ending,
      controls: [pops, h("div.bar", {}, button(t("Take it back"), takeBack, { disabled: !tried.length }), done), limit],
    };
  };

  /** @param {number} number of a move */
  const showMistake = async (number) => {
    scrollTo(0, 0);
    const lesson = await ask(`mistakes/${number}`);
    if (lesson) await sit("showing", { lesson }, []);
  };

  return {
    /** Says whether an answer is on its way. */
    isThinking: () => isThinking,
    /** @type {(line: number, move?: string) => unknown} */
    explore: (line, move) => sit("exploring", { line }, move ? [move] : []),
    /**
     * Describes what the coach has on the board, if anything.
     * @param {MatchWithRound} match
     */
    scene: (match) => sitting && sceneOf(sitting, match.names),
    /**
     * Describes the round's mistakes, and each side's share of best moves.
     * @param {MatchWithRound} match
     */
    card(match) {
      /** @type {{ answer?: Schemas["Mistakes"], error?: Refusal }} */
      const { answer, error } = fetched(`${path}/mistakes`, match.rounds[0], match.names);
      if (!answer) return card(t("The coach"), h("p.quiet", {}, error ? error.message : t("Working it out…")));
      const lesson = sitting && sitting.start.lesson;
      const shares = SIDES.filter((side) => side in answer.best_shares).map((side) =>
        h(
          "li",
          {},
          h("b", {}, percent(answer.best_shares[side])),
          h("span.unbroken", {}, match.names[side].join(" & ")),
        ),
      );
      const mistakes = answer.mistakes.map(({ number, text }) =>
        button(text, () => showMistake(number), {
          "aria-pressed": String(Boolean(lesson && lesson.number === number)),
        }),
      );
      return card(
        t("The coach"),
        shares.length > 0 && [h("h3", {}, t("Share of best moves")), h("ul.tallies", {}, shares)],
        h("h3", {}, t("Mistakes")),
        // Translators: It stands under the heading "Mistakes".
        mistakes.length ? h("div.stack.remarks", {}, mistakes) : h("p", {}, t("The coach has found none.")),
        answer.limit && h("p.quiet", {}, answer.limit),
      );
    },
  };
}
