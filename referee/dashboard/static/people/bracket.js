// @ts-check
// A knockout's ties, stage by stage.
import { h } from "../shared/view.js";
import { t } from "../shared/words.js";

const MOST_STAGES = 4;
const MOST_TIES = 8;

/** @param {Tie} tie */
function tieRow({ names, winner, playing }) {
  const who = (/** @type {string | null} */ name) => h(winner && name !== winner ? "s" : "span", {}, name || "…");
  return h("li", { "aria-current": playing && "true" }, who(names[0]), h("i", {}, t("v")), who(names[1]));
}

/**
 * A column for each stage, for a screen. One that has too many ties is shown in part, until it has been played.
 * @param {Stage[]} stages
 */
export function wholeBracket(stages) {
  const early = stages.slice(0, -MOST_STAGES);
  if (early.some(({ ties }) => ties.some((tie) => !tie.winner))) return bracket(stages, MOST_TIES);
  /** @param {Tie} tie */
  const box = ({ names, winner, playing, number }) => {
    const who = (/** @type {string | null} */ name) =>
      h("div.fitted", {}, h(winner && name !== winner ? "s" : "span", {}, name));
    return h("li", { "aria-current": playing && "true", style: { "grid-row": `${number}` } }, names.map(who));
  };
  // A bye keeps its row, so that each tie stands beside the one that it leads to.
  const shown = stages
    .map((stage, index) => ({ ...stage, rows: 2 ** (stages.length - 1 - index) }))
    .slice(-MOST_STAGES)
    .filter(({ ties }) => ties.length);
  const columns = shown.map(({ title, ties, rows }) =>
    h("section", {}, h("h3", {}, title), h("ol", { style: { "--rows": rows } }, ties.map(box))),
  );
  return h("div.tree", { style: { "--stages": shown.length } }, columns);
}

/**
 * Of more than `most` ties, those round the first that is undecided.
 * @param {Stage[]} stages
 */
export function bracket(stages, most = Number.POSITIVE_INFINITY) {
  const all = stages.flatMap((stage) => stage.ties);
  const next = all.findIndex((tie) => !tie.winner);
  const from = Math.max(0, Math.min(next < 0 ? all.length : next - 1, all.length - most));
  const shown = new Set(all.slice(from, from + most));
  const sections = stages
    .map(({ title, ties }) => ({ title, ties: ties.filter((tie) => shown.has(tie)) }))
    .filter(({ ties }) => ties.length)
    .map(({ title, ties }) => [h("h3", {}, title), h("ol", {}, ties.map(tieRow))]);
  return h("div.bracket", {}, sections);
}
