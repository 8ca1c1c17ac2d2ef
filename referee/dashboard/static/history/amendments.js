// @ts-check
// The host's means of putting a stored match right, and of deleting it.
import { openStoredRenaming } from "../game/renaming.js";
import { attempt } from "../shared/api.js";
import { button, card } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { SIDES } from "../shared/scoreboard.js";
import { h } from "../shared/view.js";

/**
 * @param {MatchWithRound} match
 * @param {number} number of the round
 * @param {() => void} onDone
 */
export function amendments(match, number, onDone) {
  const [{ result, winner }] = match.rounds;
  /** @type {(label: string, body: object, isSoAlready?: boolean) => unknown} */
  const amend = (label, body, isSoAlready) => {
    const path = `matches/${match.id}/corrections`;
    const send = async () => (await attempt("POST", path, { ...body, revision: match.revision })) && onDone();
    return button(label, send, { disabled: isSoAlready });
  };
  /** @type {(label: string, word: string, isSoAlready: boolean) => unknown} */
  const decide = (label, word, isSoAlready) => amend(label, { kind: "result", number, result: word }, isSoAlready);
  return card(
    "Put it right",
    h(
      "div.choices",
      {},
      button(match.named ? "Rename players…" : "Name the players…", () => openStoredRenaming(match, onDone)),
      match.named && amend("Swap colours", { kind: "swap" }),
    ),
    h("h3", {}, `Round ${number}`),
    h(
      "div.choices",
      {},
      SIDES.map((side) => decide(`Award to ${match.names[side].join(" & ")}`, side, winner === side)),
      decide("A draw", "draw", result === "draw"),
      decide("Void", "void", result === "abandoned"),
    ),
    match.undo_name && amend(`Undo ${match.undo_name}`, { kind: "undo" }),
  );
}

/** @param {StoredMatch} match */
export function deleteButton({ id }) {
  const remove = async () => {
    const isGone = await attempt("DELETE", `matches/${id}`);
    if (isGone) location.hash = "#/history";
    return isGone;
  };
  const words = "Its moves and pictures go for good, and it leaves the standings.";
  return button("Delete…", () => openConfirmation("Delete this match?", words, "Delete for good", remove));
}
