// @ts-check
// Asks the host about a result of which the referee is not sure.
import { attempt } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { toast } from "../shared/dialog.js";
import { ringedPicture } from "../shared/evidence.js";
import { fetched } from "../shared/fetched.js";
import { h } from "../shared/view.js";
import { plural, t } from "../shared/words.js";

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
  const label = t("What the camera saw, with a ring round each hole in question");
  return h("div.fill", {}, ringedPicture(href, doubt.cells ?? [], label));
}

/**
 * Describes the question, if the round wants checking.
 * @param {MatchWithRound} match
 * @param {number} number of the round
 * @param {() => void} onDone
 * @param {string} title
 */
export function checkCard(match, number, onDone, title = t("Please check round {number}", { number })) {
  const [{ result, winner, sure }] = match.rounds;
  if (sure) return null;
  const doubt = lastLine(match, "doubt");
  const present = winner ?? (result === "draw" ? "draw" : "void");
  /** @param {string[]} names */
  // Translators: A button that says who won a round. The plural is for a team, as "Ann & Bo".
  const won = (names) => plural("{name} won", "{name} won", names.length, { name: names.join(" & ") });
  const words = { A: won(match.names.A), B: won(match.names.B), draw: t("A draw"), void: t("Nobody won") };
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
    const ofAnother = t("Please check round {number} of {first} v {second}", { number: round, first, second });
    return checkCard(match, round, () => toast(t("Thank you.")), id === playing ? undefined : ofAnother);
  });
  return cards.filter(Boolean);
}
