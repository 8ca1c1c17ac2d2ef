// @ts-check
// One stored match, a round at a time, with its pictures and the coach.
import { boardView } from "../shared/board.js";
import { card, download, warning } from "../shared/controls.js";
import { toast } from "../shared/dialog.js";
import { fetched } from "../shared/fetched.js";
import { h, kept, redraw } from "../shared/view.js";
import { facts, t } from "../shared/words.js";
import { clipCard } from "./clip.js";
import { createCoach } from "./coach.js";
import { describeMatch, playerLink, recordsVersion } from "./records.js";
import { roundChoice } from "./round-choice.js";
import { createStepper } from "./stepper.js";

/** @param {MatchWithRound} match */
function title({ names, score, named, referee_side, event_uid }) {
  /** @type {(name: string, side: Side) => unknown} */
  const linked = (name, side) => (named && side !== referee_side ? playerLink(name, event_uid || "none") : name);
  /** @param {Side} side */
  const team = (side) => names[side].map((name, seat) => [seat > 0 && " & ", linked(name, side)]);
  return h("h1.match", {}, team("A"), ` ${score.A} – ${score.B} `, team("B"));
}

/**
 * @param {MatchWithRound} match
 * @param {Host | null} host
 */
function shareCard(match, host) {
  const path = `matches/${match.id}/export`;
  const forTheHost = [
    download("CSV", `${path}/csv`),
    // Translators: A button that downloads the list of moves.
    match.has_notation && download(t("Moves"), `${path}/moves`),
    download("JSON", `export/json?id=${match.id}`),
  ];
  const links = h("div.row.even", {}, download(t("Animated GIF"), `${path}/gif`), host && forTheHost);
  // Translators: The heading of a match's downloads.
  return card(t("Share"), links, host && host.deleteButton(match));
}

/**
 * Chooses the round that a match opens at: one that wants checking, or else the one that decided it.
 * @param {StoredMatch} match
 */
const openingRound = ({ unsure, winner, round_count }) => unsure[0] || (winner ? round_count : 1);

/** @type {Route["open"]} */
export function replayPage({ host, parts }) {
  const id = Number(parts[0]);
  let wanted = Number(parts[1]) || 0;
  let amendments = 0;
  /** @type {{ match: MatchWithRound, round: number } | undefined} It stays while another round is on its way. */
  let shown;

  /** @param {number} round */
  const choose = (round) => {
    wanted = round;
    history.replaceState(null, "", `#/match/${id}/${round}`);
    redraw();
  };
  const onAmended = () => {
    amendments += 1;
    toast(t("The match is put right, and the standings follow."));
    redraw();
  };

  /**
   * @param {State} state
   * @param {MatchWithRound} match
   * @param {number} round
   */
  const replayOf = (state, match, round) => {
    const path = `matches/${id}/rounds/${round}`;
    const isBeingPlayed = id === state.match_id && !match.rounds[0].result;
    const stepper = kept(`stepper of ${path} ${amendments}`, createStepper);
    const coach = isBeingPlayed ? null : kept(`coach of ${path}`, (signal) => createCoach(path, signal));
    const { board, words, controls } =
      (coach && coach.scene(match)) ||
      stepper(match, { showsEvidence: Boolean(host), explore: coach && coach.explore });
    const clips = match.log.filter((line) => line.clip).reverse();
    return h(
      "div.live",
      {},
      h(
        "div.play.screenful",
        {},
        h("div.score", {}, title(match), match.round_count > 1 && roundChoice(round, match.round_count, choose)),
        h(
          "div.fill.stage",
          { "aria-busy": String(Boolean(coach && coach.isThinking())) },
          boardView({ ...board, colours: match.colours, mirrored: state.mirrored }),
        ),
        h("div.now", {}, h("p.caption", { role: "status" }, words), controls),
      ),
      h(
        "div.stack.rest",
        {},
        host && host.checkCard(match, round, onAmended),
        coach
          ? coach.card(match)
          : card(t("The coach"), h("p.quiet", {}, t("The coach comes when the round is over."))),
        clips.map(({ type, clip }) => clip && clipCard(type === "foul" ? t("The foul") : t("The last drop"), clip)),
        host && host.amendments(match, round, onAmended),
        shareCard(match, host),
        h("p.quiet", {}, facts(describeMatch(match), match.source)),
      ),
    );
  };

  return (state) => {
    const round = wanted || 1;
    const { answer, error } = fetched(`matches/${id}/rounds/${round}`, recordsVersion(state), amendments);
    if (error && error.status) {
      const way = h("a.button", { href: "#/history" }, t("See all matches"));
      return h("div.stack", {}, h("h1", {}, t("Match {id} can't be shown.", { id })), way);
    }
    if (answer && !wanted) choose(openingRound(answer));
    else if (answer) shown = { match: answer, round };
    return [warning(error && error.message), shown && replayOf(state, shown.match, shown.round)];
  };
}
