// @ts-check
// Describes the frame and its discs, in their real colours.
import { h, nodeOf } from "./view.js";
import { sentences, t } from "./words.js";

/**
 * @typedef {object} Board
 * @property {string[]} grid
 * @property {Record<string, Paint & { text?: string } | null | undefined>} colours of each side
 * @property {boolean} [mirrored]
 * @property {BoardCell[]} [marked]
 * @property {"last" | "win" | "foul" | "line"} [marking] what the marked cells are
 * @property {BoardCell[]} [overruled]
 * @property {{ column: number, side: Side }} [wanted] where the referee would like its disc
 * @property {number} [hinted] a column
 * @property {Ghost[]} [ghosts]
 * @property {Taps} [taps]
 */
/** @typedef {BoardCell & { side: Side, sign?: "right" | "wrong" }} Ghost A disc that is only thought of. */
/** @typedef {Pick<Colour, "rgb">} Paint */
/**
 * @typedef {object} Taps
 * @property {(column: number) => Target | null} column
 * @property {(cell: BoardCell) => Target | null} [disc]
 */
/** @typedef {{ label: string, onTap: () => unknown, head?: unknown }} Target `head` is shown above a column. */

const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
const ROWS = [1, 2, 3, 4, 5, 6];
const CELLS = COLUMNS.flatMap((column) => ROWS.map((row) => ({ column, row })));
const PITCH = 100;
const RADIUS = 41;
const TOP = 34;
const TOP_OF_HEADS = -58;
const BOTTOM = 700;
const UNSEEN = [176, 184, 181];
const SIGNS = { right: "M-13 1-4 11 14-10", wrong: "M-10-10 10 10M10-10-10 10" };
const BULB = "M-8 13C-8 3-18 1-18-10A18 18 0 0 1 18-10C18 1 8 3 8 13ZM-7 23H7";

/** @param {Paint | null | undefined} colour */
const rgbOf = (colour) => (colour ? colour.rgb : UNSEEN);

/** @param {Paint | null | undefined} colour */
export const paintOf = (colour) => `rgb(${rgbOf(colour)})`;

/** @param {Paint | null | undefined} colour */
function inkOn(colour) {
  const [red, green, blue] = rgbOf(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#000000b3" : "#ffffffe6";
}

/**
 * Gives a cell's `A`, `B`, `.` or `?`.
 * @param {string[]} grid
 * @param {BoardCell} cell
 */
const contentOf = (grid, { column, row }) => grid[ROWS.length - row][column - 1];

/**
 * Gives the sides of a column's discs, from the bottom.
 * @param {string[]} grid
 * @param {number} column
 */
export const stackOf = (grid, column) =>
  ROWS.map((row) => contentOf(grid, { column, row })).filter((content) => "AB".includes(content));

/**
 * Gives the cell in which a disc would come to rest, or null if the column is full.
 * @param {string[]} grid
 * @param {number} column
 */
export function landingIn(grid, column) {
  const row = stackOf(grid, column).length + 1;
  return row <= ROWS.length ? { column, row } : null;
}

/**
 * Adds to the last legal position the discs that should not be there.
 * @param {string[]} grid
 * @param {{ player?: string | null, cells?: BoardCell[] } | null} foul
 */
export function withStrayDiscs(grid, foul) {
  if (!foul || !foul.player) return grid;
  const rows = grid.map((row) => [...row]);
  for (const cell of foul.cells || []) {
    if (cell.row <= ROWS.length && contentOf(grid, cell) === ".") {
      rows[ROWS.length - cell.row][cell.column - 1] = foul.player;
    }
  }
  return rows.map((row) => row.join(""));
}

/**
 * The sides differ by a mark too, for colour-blind players: a dot and a diamond.
 * @param {string} side
 * @param {Paint | null | undefined} colour
 */
function disc(side, colour) {
  const fill = inkOn(colour);
  return [
    h("circle", { r: RADIUS, fill: paintOf(colour) }),
    h("circle.groove", { r: 0.72 * RADIUS }),
    h("circle.rim", { r: RADIUS }),
    side === "A" ? h("circle", { r: 10, fill }) : h("path", { d: "M0-15 15 0 0 15-15 0z", fill }),
  ];
}

/**
 * Describes one disc, to stand beside a name.
 * @param {string} side
 * @param {Paint | null | undefined} colour
 */
export const discIcon = (side, colour) =>
  h("svg.token", { viewBox: "-44 -44 88 88", "aria-hidden": "true" }, disc(side, colour));

/**
 * Builds the same as an element, for a form that is made by hand.
 * @param {string} side
 * @param {Paint | null | undefined} colour
 */
export const token = (side, colour) => nodeOf(discIcon(side, colour));

/** Describes the sign above a column that can be tapped. */
export const arrowHead = () => h("path.arrow", { d: "M-18-8 0 11 18-8" });

/** @param {Board} board */
function inWords({ grid, colours }) {
  const stacks = COLUMNS.map((column) => {
    // Translators: For a screen reader, in the place of a colour that has not been seen yet.
    const discs = stackOf(grid, column).map((side) => (colours[side] || {}).text || t("disc"));
    if (!discs.length) return t("Column {column}: empty.", { column });
    // Translators: For a screen reader. {colours} is as "red, yellow, red".
    return t("Column {column}: {colours}.", { column, colours: discs.join(", ") });
  });
  return sentences(t("The board, each column from the bottom."), ...stacks);
}

/**
 * @param {Board} board
 * @param {number} column
 */
const xOf = ({ mirrored }, column) => PITCH * (mirrored ? COLUMNS.length + 1 - column : column);

/** @param {number} row */
const yOf = (row) => PITCH * (ROWS.length + 1 - row);

/**
 * @param {Board} board
 * @param {BoardCell} cell
 * @param {...unknown} shapes
 */
const at = (board, { column, row }, ...shapes) =>
  h("g", { key: `${column} ${row}`, transform: `translate(${xOf(board, column)} ${yOf(row)})` }, shapes);

/**
 * A disc falls into place when its element is made, which is when it first shows.
 * @param {Board} board
 * @param {BoardCell} cell
 */
function filling({ grid, colours, marked = [], marking }, cell) {
  const content = contentOf(grid, cell);
  if (!"AB".includes(content)) return content === "?" && h("text", { y: 9 }, "?");
  const isAside = marking === "win" && !marked.some(({ column, row }) => column === cell.column && row === cell.row);
  const style = { "--from": `${PITCH / 2 - yOf(cell.row)}px` };
  return h("g.disc", { class: isAside && "aside", style }, disc(content, colours[content]));
}

/**
 * The referee's wish is a solid column in its own colour. A hint is only an outline, with a bulb.
 * @param {Board} board
 */
function pointers(board) {
  const { wanted, hinted, colours } = board;
  const lane = (/** @type {number} */ column) => ({
    x: xOf(board, column) - 49,
    y: 42,
    width: 98,
    height: 650,
    rx: 49,
  });
  return [
    wanted && h("rect.wanted", { ...lane(wanted.column), fill: paintOf(colours[wanted.side]) }),
    hinted && h("rect.hinted", lane(hinted)),
  ];
}

/**
 * @param {Board} board
 * @param {Ghost} ghost
 */
function ghostOf(board, { side, sign, ...cell }) {
  const signed = sign && h("g.sign", { class: sign }, h("circle", { r: 25 }), h("path", { d: SIGNS[sign] }));
  return at(board, cell, h("g.ghost", {}, disc(side, board.colours[side])), signed);
}

/** @param {Board} board */
function picture(board) {
  const { grid, colours, marked = [], marking = "last", overruled = [], ghosts = [], wanted, hinted } = board;
  const ring = { last: "traced", win: "traced", foul: "wrong", line: "threat" }[marking];
  const bulb = hinted && landingIn(grid, hinted);
  /** @param {number} column */
  const number = (column) => {
    const lit = wanted && wanted.column === column && { class: "on", style: { fill: inkOn(colours[wanted.side]) } };
    return h("text", { x: xOf(board, column), y: 681, ...lit }, column);
  };
  return [
    h("rect.frame", { x: 34, y: TOP, width: 732, height: BOTTOM - TOP, rx: 30 }),
    pointers(board),
    CELLS.map((cell) => at(board, cell, h("circle.hole", { r: RADIUS + 2 }))),
    CELLS.map((cell) => at(board, cell, filling(board, cell))),
    ghosts.map((ghost) => ghostOf(board, ghost)),
    bulb && at(board, bulb, h("path.bulb", { d: BULB })),
    overruled.map((cell) => at(board, cell, h("circle.ring.overruled", { r: RADIUS - 4 }))),
    marked.map((cell, order) =>
      at(board, cell, h("circle.ring", { class: ring, r: RADIUS + 3, style: { "--order": order } })),
    ),
    COLUMNS.map(number),
  ];
}

/**
 * @param {Target} target
 * @param {number} x of its middle
 * @param {number} top
 * @param {number} bottom
 */
function tappable({ label, onTap, head }, x, top, bottom) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    return onTap();
  };
  const place = { x: x - PITCH / 2, y: top, width: PITCH, height: bottom - top, rx: 24 };
  return [
    head && h("g", { "aria-hidden": "true", transform: `translate(${x} ${TOP_OF_HEADS + 44})` }, head),
    h("rect.target", { ...place, role: "button", tabindex: 0, "aria-label": label, onclick: () => onTap(), onkeydown }),
  ];
}

/**
 * A column reaches from its head down to the first disc that takes taps of its own.
 * @param {Board} board
 * @param {Taps} taps
 */
function targets(board, taps) {
  return COLUMNS.map((column) => {
    const x = xOf(board, column);
    const discs = stackOf(board.grid, column).map((_, index) => taps.disc && taps.disc({ column, row: index + 1 }));
    const highest = discs.map(Boolean).lastIndexOf(true) + 1;
    const whole = taps.column(column);
    return [
      whole && tappable(whole, x, TOP_OF_HEADS, highest ? yOf(highest) - PITCH / 2 : BOTTOM),
      discs.map((each, index) => each && tappable(each, x, yOf(index + 1) - PITCH / 2, yOf(index + 1) + PITCH / 2)),
    ];
  });
}

/** @param {Board} board */
export function boardView(board) {
  const { taps, marked = [] } = board;
  const top = taps || marked.some(({ row }) => row > ROWS.length) ? TOP_OF_HEADS : TOP;
  const role = taps ? { role: "group", "aria-label": t("The frame") } : {};
  return h(
    "svg.board",
    { viewBox: `34 ${top} 732 ${BOTTOM - top}`, ...role },
    h("g", { role: "img", "aria-label": inWords(board) }, picture(board)),
    taps && targets(board, taps),
  );
}

/**
 * Says what the board of the game being played has on it.
 * @param {State} state
 * @returns {Board}
 */
export function liveBoard(state) {
  const { grid, sides, lines, wanted_column: column, hint } = state;
  const side = state.turn || state.due || "B";
  const landing = column && !state.wanted_pop && landingIn(grid, column);
  return {
    grid,
    colours: { A: sides.A.colour, B: sides.B.colour },
    marked: lines.length ? lines.flat() : state.marked,
    marking: lines.length ? "win" : state.foul ? "foul" : "last",
    mirrored: state.mirrored,
    overruled: state.overruled,
    wanted: column ? { column, side } : undefined,
    ghosts: landing ? [{ ...landing, side }] : [],
    hinted: hint ? hint.column : undefined,
  };
}
