// @ts-check
// The corrections that are not made on the board, as a short list.
import { button } from "../shared/controls.js";
import { openDialog } from "../shared/dialog.js";
import { currentState } from "../shared/game.js";
import { nameOf, SIDES } from "../shared/scoreboard.js";
import { h } from "../shared/view.js";
import { plural, sentences, t } from "../shared/words.js";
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
    const count = sides[turn].names.length;
    // Translators: A button that says whose turn it is. The plural is for a team, as "Ann & Bo".
    const label = plural("{name} to play", "{name} to play", count, { name });
    const whoPlays = plural("{name} to play.", "{name} to play.", count, { name });
    return [label, { kind: "accept", turn }, sentences(t("The discs stand as they lie."), whoPlays)];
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
    choices.push([
      t("Award the round to {name}", { name }),
      { kind: "award", player },
      t("Awarded to {name}.", { name }),
    ]);
  }
  for (const player of result ? [] : SIDES) {
    const name = nameOf(sides[player]);
    const count = sides[player].names.length;
    // Translators: A button. The plural is for a team, as "Ann & Bo".
    const label = plural("{name} resigns", "{name} resign", count, { name });
    const done = plural("{name} resigns.", "{name} resign.", count, { name });
    choices.push([label, { kind: "resign", player }, done]);
  }
  if (may_declare_draw) choices.push([t("Declare a draw"), { kind: "draw" }, t("It's a draw.")]);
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
    return buttons.length
      ? [h("p.quiet", {}, words), h("div.choices", {}, buttons)]
      : h("p", {}, t("The round is over."));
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
  const chooseTurn = () => openChoices(t("Whose turn is it?"), t("The discs stand as they lie."), turns, onDone);
  const chooseEnding = () =>
    openChoices(t("End the round"), t("The result counts, and can be undone."), endings, onDone);
  const rename = () => {
    onDone();
    openRenaming(state);
  };
  const inPlay = [
    button(t("Let it stand"), async () => (await letItStand(state)) && onDone()),
    button(t("Set the turn…"), chooseTurn),
    button(t("End the round…"), chooseEnding),
    act(t("Restart the round"), { kind: "restart" }, t("Empty the frame to restart.")),
  ];
  const afterwards = [
    act(t("Start the next round"), { kind: "restart" }, t("Empty the frame to start.")),
    state.match_id && h("a.button", { href: `#/match/${state.match_id}/${state.round}` }, t("Change the result…")),
  ];
  return h(
    "div.choices",
    {},
    state.result ? afterwards : inPlay,
    isNamed && act(t("Swap colours"), { kind: "swap" }, t("The colours are swapped.")),
    button(isNamed ? t("Rename players…") : t("Name the players…"), rename),
  );
}
