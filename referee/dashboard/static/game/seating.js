// @ts-check
// Shows a form's names with the colours that they are to have.
import { token } from "../shared/board.js";
import { button, html, put } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @typedef {"A" | "B"} Side */

/** @param {Side} side */
const other = (side) => (side === "A" ? "B" : "A");

/** @param {string} name */
export const keyOf = (name) => name.normalize("NFKC").trim().toLowerCase();

/**
 * The side that the first name must have, for whoever stays to keep their colour.
 * @param {string[]} names in the order of play
 * @param {State} state
 * @returns {Side | null}
 */
export function sideKeptBy(names, { players, first }) {
  const seats = names.map((name) => players.map(keyOf).indexOf(keyOf(name)));
  const stays = seats.findIndex((seat) => seat >= 0);
  if (!first || stays < 0) return null;
  return stays % 2 === seats[stays] % 2 ? first : other(first);
}

/**
 * Puts a disc under each name. `first` gives the first name's side, once a disc has been seen.
 * @param {{ element: HTMLElement, fields: HTMLElement[], read: () => string[] }} names
 * @param {State} state
 */
export function showColours(names, state) {
  const discs = names.fields.map((field) => field.appendChild(html("p.seat", { role: "status" })));
  let exchanged = false;
  const first = () => {
    const side = sideKeptBy(names.read(), state) ?? state.first ?? state.opener;
    return side && exchanged ? other(side) : side;
  };
  const show = () => {
    const own = first();
    for (const [seat, disc] of discs.entries()) {
      const side = own && (seat % 2 ? other(own) : own);
      const colour = side && state.sides[side].colour;
      put(disc, side && [token(side, colour), colour?.text ?? t("colour not seen yet")]);
    }
  };
  const exchange = () => {
    exchanged = !exchanged;
    show();
  };
  names.element.addEventListener("input", show);
  show();
  return { first, exchanging: first() && button(t("Swap colours"), exchange) };
}
