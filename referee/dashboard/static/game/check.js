// @ts-check
// Asks the host about a result of which the referee is not sure.
import { attempt } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { toast } from "../shared/dialog.js";
import { ringedPicture } from "../shared/evidence.js";
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";

/**
 * @param {MatchWithRound} match
 * @param {string} type
 */
const lastLine = ({ log }, type) => log.filter((line) => line.type === type).pop();

/**
 * Describes the frame as the round ended, however long before that the doubt began.
 * @param {MatchWithRound} match
 * @param {LoggedCall} doubt
 */
function picture(match, doubt) {
  const end = lastLine(match, "round_end") ?? doubt;
  const moment = ["win", "draw"].includes(match.rounds[0].result ?? "") ? "after" : "before";
  if (!end.evidence.includes(moment)) return null;
  const href = `/api/matches/${match.id}/evidence/${end.line}/${moment}`;
  const label = "What the camera saw, with a ring round each hole in question";
  return h("div.fill", {}, ringedPicture(href, doubt.cells ?? [], label));
}

/**
 * Describes the question, if the round wants checking.
 * @param {MatchWithRound} match
 * @param {number} number of the round
 * @param {() => void} onDone
 * @param {string} title
 */
export function checkCard(match, number, onDone, title = `Please check round ${number}`) {
  const [{ result, winner, sure }] = match.rounds;
  if (sure) return null;
  const doubt = lastLine(match, "doubt");
  const present = winner ?? (result === "draw" ? "draw" : "void");
  const words = {
    A: `${match.names.A.join(" & ")} won`,
    B: `${match.names.B.join(" & ")} won`,
    draw: "A draw",
    void: "Nobody won",
  };
  const answers = Object.entries(words).map(([word, label]) => {
    const body = { kind: "result", number, result: word, revision: match.revision };
    const answer = async () => (await attempt("POST", `matches/${match.id}/corrections`, body)) && onDone();
    return button(h("span.unbroken", {}, label), answer, { class: word === present && "primary" });
  });
  return h(
    "section.card.check.column.arriving",
    { key: `${match.id} ${number}` },
    h("h2", {}, title),
    doubt && [h("p", {}, doubt.text), picture(match, doubt)],
    h("div.choices", {}, answers),
  );
}

/**
 * Describes a card for each recent doubt, the latest first. It stays until it is answered, even into other matches.
 * @param {State} state
 */
export function checkCards({ match_id: playing, records_revision: revision }) {
  /** @type {Schemas["Check"][]} */
  const checks = fetched("checks", playing, revision).answer ?? [];
  const cards = checks.map(({ match_id: id, round }) => {
    /** @type {MatchWithRound | undefined} */
    const match = fetched(`matches/${id}/rounds/${round}`, revision).answer;
    if (!match) return null;
    const [first, second] = [match.names.A.join(" & "), match.names.B.join(" & ")];
    const title = id === playing ? undefined : `Please check round ${round} of ${first} v ${second}`;
    return checkCard(match, round, () => toast("Thank you."), title);
  });
  return cards.filter(Boolean);
}
