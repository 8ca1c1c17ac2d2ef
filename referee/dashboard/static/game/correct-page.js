// @ts-check
// The host corrects the referee on the board itself: a tap on a column adds a move, and one on a disc moves it.
import { arrowHead, boardView, landingIn, liveBoard, stackOf, withStrayDiscs } from "../shared/board.js";
import { button, toggle } from "../shared/controls.js";
import { nameOf, SIDES } from "../shared/scoreboard.js";
import { ignoreSecondTap } from "../shared/taps.js";
import { h, kept } from "../shared/view.js";
import { t } from "../shared/words.js";
import { correctionList } from "./correction-list.js";
import { correct, sayUndone } from "./corrections.js";

/** @typedef {{ picked?: { number: number, cell?: BoardCell }, player?: Side, pop: boolean, isSettled?: boolean }} Choices */

const SETTLED = t("That disc was found there, or was let stand, so it is no move that can be changed.");

function backToLive() {
  if (location.hash === "#/correct") location.hash = "#/";
}

/**
 * Gives the number of the move that dropped each disc of a column, from the bottom, or 0 where there is none.
 * @param {State} state
 * @param {number} column
 */
function movesIn({ grid, plies }, column) {
  const own = plies.map((ply, index) => ({ ...ply, number: index + 1 })).filter((ply) => ply.column === column);
  const drops = own.filter((ply) => !ply.pop).map((ply) => ply.number);
  // Discs come in at the top and leave at the bottom, so those that are left are the last to have come.
  return stackOf(grid, column).map((_, index, stack) => drops[drops.length - stack.length + index] ?? 0);
}

/** @param {State} state */
function correctingView(state) {
  const { plies, sides, result } = state;
  /** @type {Choices} What has been chosen is forgotten as soon as the game moves on. */
  const choices = kept(`correcting ${state.revision}`, () => ({ pop: false }));
  const { picked, pop } = choices;
  const player = state.turn ?? choices.player ?? state.due ?? "A";
  /** @param {Partial<Choices>} more */
  const choose = (more) => {
    ignoreSecondTap();
    Object.assign(choices, { isSettled: false }, more);
  };
  /** @param {number} number */
  const shownAs = (number) => state.settled_plies.length + number;
  /** @type {(correction: Parameters<typeof correct>[1], done: string) => Promise<unknown>} */
  const act = async (correction, done) => (await correct(state, correction, done)) && backToLive();

  /** @param {number} column */
  const tapColumn = (column) => {
    if (picked) {
      const change = { kind: "change", number: picked.number, column, pop };
      return act(change, t("Move {number} is changed to column {column}.", { number: shownAs(picked.number), column }));
    }
    const done = pop
      ? t("Entered: a pop of column {column}.", { column })
      : t("Entered: a drop in column {column}.", { column });
    return act({ kind: "enter", player, column, pop }, done);
  };
  /** @type {import("../shared/board.js").Taps} */
  const taps = {
    column: (column) => {
      const isOffered = picked || (!result && (pop || landingIn(state.grid, column)));
      return isOffered
        ? { label: t("Column {column}", { column }), head: arrowHead(), onTap: () => tapColumn(column) }
        : null;
    },
    disc: (cell) => {
      const number = movesIn(state, cell.column)[cell.row - 1];
      if (picked || pop || number === undefined) return null; // the last is the disc of a foul
      const onTap = () => choose(number ? { picked: { number, cell } } : { isSettled: true });
      return { label: t("The disc in column {column}, row {row}", cell), onTap };
    },
  };

  const instruction = () => {
    if (picked) {
      const name = nameOf(sides[plies[picked.number - 1].player]);
      return t("Move {number} was by {name}. Tap the column where it really went.", {
        number: shownAs(picked.number),
        name,
      });
    }
    if (choices.isSettled) return SETTLED;
    if (result) return t("Tap a disc that is in the wrong column.");
    const name = nameOf(sides[player]);
    // Translators: {name} may be a team, as "Ann & Bo".
    if (pop) return t("Tap the column that {name} popped.", { name });
    return t("Tap a column to add a missed move by {name}, or a disc to move it.", { name });
  };
  const whose = SIDES.map((side) => toggle(nameOf(sides[side]), side === player, () => choose({ player: side })));
  const kinds = [
    // Translators: A kind of move: a disc goes in at the top.
    toggle(t("A drop"), !pop, () => choose({ pop: false })),
    // Translators: A kind of move in Pop Out: a player takes their own disc out at the bottom.
    toggle(t("A pop"), pop, () => choose({ pop: true })),
  ];
  const pops = plies.map((ply, index) => {
    const pick = () => choose({ picked: { number: index + 1 }, pop: true });
    const values = { number: shownAs(index + 1), column: ply.column };
    return ply.pop && button(t("Change move {number}, the pop of column {column}", values), pick);
  });
  const takeBack = () => act({ kind: "undo" }, sayUndone(state));
  const isLastCall = picked?.number === plies.length && state.undo_is_a_move;
  const board = {
    ...liveBoard(state),
    grid: withStrayDiscs(state.grid, state.foul),
    ...(picked && { marked: picked.cell ? [picked.cell] : [], marking: /** @type {const} */ ("foul") }),
    ghosts: [],
    taps,
  };
  return [
    h(
      "div.play.screenful",
      {},
      h(
        "div.score",
        {},
        h("div.titled", {}, h("h1", {}, t("Correct")), h("a.button", { href: "#/" }, t("Done"))),
        h("p.instruction", { role: "status" }, instruction()),
      ),
      h("div.fill.stage", {}, boardView(board)),
      h(
        "div.now",
        {},
        !picked && !state.turn && !result && h("div.bar", { role: "group", "aria-label": t("Whose move") }, whose),
        state.variant === "pop-out" && (picked || !result) && h("div.bar", {}, kinds),
        picked
          ? h(
              "div.bar",
              {},
              isLastCall && button(t("Undo this move"), takeBack),
              button(t("Leave it where it is"), () => choose({ picked: undefined, pop: false })),
            )
          : correctionList(state, backToLive),
      ),
    ),
    h("div.stack.rest", {}, !picked && pops),
  ];
}

/** @type {Route["open"]} */
export const correctPage = () => (state) => h("div.live", {}, correctingView(state));
