// @ts-check
// The corrections that are not made on the board, as a short list.
import { button } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { currentState } from "../shared/game.js";
import { nameOf, SIDES } from "../shared/scoreboard.js";
import { h } from "../shared/view.js";
import { correct, letItStand } from "./corrections.js";
import { openRenaming } from "./renaming.js";

/** @typedef {[label: string, correction: Parameters<typeof correct>[1], done: string]} Choice */

/**
 * @param {State} state
 * @returns {Choice[]}
 */
function turns({ sides, result }) {
  return (result ? [] : SIDES).map((turn) => {
    const name = nameOf(sides[turn]);
    return [`${name} to play`, { kind: "accept", turn }, `The discs stand as they lie. ${name} to play.`];
  });
}

/**
 * @param {State} state
 * @returns {Choice[]}
 */
function endings({ sides, result, may_declare_draw }) {
  /** @type {Choice[]} */
  const choices = [];
  for (const player of result ? [] : SIDES) {
    const name = nameOf(sides[player]);
    choices.push([`Award the round to ${name}`, { kind: "award", player }, `Awarded to ${name}.`]);
  }
  for (const player of result ? [] : SIDES) {
    const name = nameOf(sides[player]);
    const words = sides[player].names.length > 1 ? `${name} resign` : `${name} resigns`;
    choices.push([words, { kind: "resign", player }, `${words}.`]);
  }
  if (may_declare_draw) choices.push(["Declare a draw", { kind: "draw" }, "It's a draw."]);
  return choices;
}

/**
 * Opens a dialog of corrections, which keeps up with play.
 * @param {string} title
 * @param {string} words
 * @param {(state: State) => Choice[]} choicesOf
 * @param {() => void} onDone
 */
function openChoices(title, words, choicesOf, onDone) {
  const dialog = openDialog(title, () => {
    const state = currentState();
    const buttons = choicesOf(state).map(([label, correction, done]) =>
      button(h("span.unbroken", {}, label), async () => {
        if (!(await correct(state, correction, done))) return;
        dialog.close();
        onDone();
      }),
    );
    return buttons.length ? [h("p.quiet", {}, words), h("div.choices", {}, buttons)] : h("p", {}, "The round is over.");
  });
}

/**
 * @param {State} state
 * @param {() => void} onDone
 */
export function correctionList(state, onDone) {
  const isNamed = state.players.length > 0;
  /** @param {Choice} choice */
  const act = (...[label, correction, done]) =>
    button(label, async () => (await correct(state, correction, done)) && onDone());
  const chooseTurn = () => openChoices("Whose turn is it?", "The discs stand as they lie.", turns, onDone);
  const chooseEnding = () => openChoices("End the round", "The result counts, and can be undone.", endings, onDone);
  const rename = () => {
    onDone();
    openRenaming(state);
  };
  const inPlay = [
    button("Let it stand", async () => (await letItStand(state)) && onDone()),
    button("Set the turn…", chooseTurn),
    button("End the round…", chooseEnding),
    act("Restart the round", { kind: "restart" }, "Empty the frame to restart."),
  ];
  const afterwards = [
    act("Start the next round", { kind: "restart" }, "Empty the frame to start."),
    state.match_id && h("a.button", { href: `#/match/${state.match_id}/${state.round}` }, "Change the result…"),
  ];
  return h(
    "div.choices",
    {},
    state.result ? afterwards : inPlay,
    isNamed && act("Swap colours", { kind: "swap" }, "The colours are swapped."),
    button(isNamed ? "Rename players…" : "Name the players…", rename),
  );
}
