// @ts-check
// Asks the host about a result of which the referee is not sure.
import { attempt, request } from "../shared/api.js";
import { button, html, put, toast, whenChanged } from "../shared/dom.js";
import { ringedPicture } from "../shared/evidence.js";

/**
 * The frame as the round ended, however long before that the doubt began.
 * @param {StoredMatch} match
 * @param {StoredLine} doubt
 */
function picture(match, doubt) {
  const end = match.log.findLast((line) => line.type === "round_end") ?? doubt;
  const moment = ["win", "draw"].includes(match.rounds[0].result ?? "") ? "after" : "before";
  if (!end.evidence.includes(moment)) return null;
  const href = `/api/matches/${match.id}/evidence/${end.line}/${moment}`;
  return ringedPicture(href, doubt.cells, "What the camera saw, with a ring round each hole in question");
}

/**
 * @param {StoredMatch} match with the one round
 * @param {number} number
 * @param {() => void} onDone
 * @param {string} title
 */
export function checkCard(match, number, onDone, title = `Please check round ${number}`) {
  const [{ result, winner, sure }] = match.rounds;
  const doubt = match.log.findLast((line) => line.type === "doubt");
  if (sure) return null;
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
    return button(label, answer, word === present ? ".primary" : "");
  });
  return html(
    "section.card.stack.check",
    {},
    html("h2", {}, title),
    doubt && [html("p", {}, doubt.text), picture(match, doubt)],
    html("div.pair", {}, answers),
  );
}

/**
 * A card stays until it is answered, also once other matches have begun.
 * @param {Visitor} visitor
 */
export function createLiveCheck(visitor) {
  const element = html("div.stack");
  let asked = 0;
  /**
   * @param {Schemas["Check"]} check
   * @param {number | null} playing the match at the frame
   */
  const cardOf = async ({ match_id: id, round }, playing) => {
    /** @type {StoredMatch | null} */
    const match = await request("GET", `matches/${id}/rounds/${round}`).catch(() => null);
    if (!match) return null;
    const names = `${match.names.A.join(" & ")} v ${match.names.B.join(" & ")}`;
    const title = id === playing ? undefined : `Please check round ${round} of ${names}`;
    return checkCard(match, round, () => toast("Thank you."), title);
  };
  const load = whenChanged(async (/** @type {number | null} */ playing) => {
    const number = ++asked;
    /** @type {Schemas["Check"][]} */
    const checks = await request("GET", "checks").catch(() => []);
    const cards = await Promise.all(checks.map((check) => cardOf(check, playing)));
    if (number === asked) put(element, cards);
  });
  /** @param {State} state */
  const show = (state) => visitor.host && load(state.match_id, state.records_revision, state.links_lost);
  return { element, show };
}
