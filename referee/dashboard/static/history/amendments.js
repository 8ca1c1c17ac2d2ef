// @ts-check
// The host's means of putting a stored match right, and of deleting it.
import { openStoredRenaming } from "../game/renaming.js";
import { attempt } from "../shared/api.js";
import { button, card } from "../shared/controls.js";
import { openConfirmation } from "../shared/dialog.js";
import { SIDES } from "../shared/scoreboard.js";
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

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
    t("Put it right"),
    h(
      "div.choices",
      {},
      button(match.named ? t("Rename players…") : t("Name the players…"), () => openStoredRenaming(match, onDone)),
      match.named && amend(t("Swap colours"), { kind: "swap" }),
    ),
    h("h3", {}, t("Round {number}", { number })),
    h(
      "div.choices",
      {},
      SIDES.map((side) => decide(t("Award to {name}", { name: match.names[side].join(" & ") }), side, winner === side)),
      decide(t("A draw"), "draw", result === "draw"),
      // Translators: A button that makes a round count for nobody.
      decide(t("Void"), "void", result === "abandoned"),
    ),
    match.undo_name && amend(t("Undo {call}", { call: match.undo_name }), { kind: "undo" }),
  );
}

/** @param {StoredMatch} match */
export function deleteButton({ id }) {
  const remove = async () => {
    const isGone = await attempt("DELETE", `matches/${id}`);
    if (isGone) location.hash = "#/history";
    return isGone;
  };
  const words = t("Its moves and pictures go for good, and it leaves the standings.");
  return button(t("Delete…"), () => openConfirmation(t("Delete this match?"), words, t("Delete for good"), remove));
}
