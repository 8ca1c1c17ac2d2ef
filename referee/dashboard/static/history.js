// The recorded matches, the standings, and a place to drop a file.
import { attempt } from "./api.js";
import { token } from "./board.js";
import { button, card, html, put } from "./dom.js";
import { VARIANTS } from "./new-match.js";
import { uploadCard } from "./upload.js";

const PAGE = 20;

export function describeMatch(match) {
  const when = new Date(match.started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const rounds = `${match.rounds.length}\u00a0${match.rounds.length === 1 ? "round" : "rounds"}`;
  return [when, new Map(VARIANTS).get(match.variant), rounds].join(" · ");
}

export const download = (label, path, kind = "") =>
  html(`a.button${kind}`, { href: `/api/${path}`, download: "" }, label);

function matchRow(match) {
  const who = (side, kind) =>
    html(`span.who${kind}`, {}, token(side, match.colours[side]), match.names[side].join(" & "));
  const score = html("b", {}, `${match.score.A} – ${match.score.B}`);
  const row = [who("A", ""), score, who("B", ".second"), html("span.quiet", {}, describeMatch(match))];
  return html("li", {}, html("a", { href: `#/match/${match.id}` }, row));
}

function standingsTable(standings) {
  const headings = ["Player", "Won", "Drawn", "Lost"].map((heading) => html("th", { scope: "col" }, heading));
  const rows = standings.map(({ name, wins, draws, losses, against }) => {
    const rivalries = against.map((rival) => `${rival.wins}–${rival.losses} v ${rival.name}`).join(", ");
    const player = html("th", { scope: "row" }, name, html("small", {}, rivalries));
    return html(
      "tr",
      {},
      player,
      [wins, draws, losses].map((count) => html("td", {}, count)),
    );
  });
  return html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows));
}

export function historyPage(signal) {
  const [list, standings] = [html("ul.matches"), html("div")];
  const exports = html(
    "div.row.even.host-only",
    {},
    download("Export all as JSON", "export/json"),
    download("As CSV", "export/csv"),
  );
  let oldest, results;
  const load = async (before) => {
    const page = (await attempt("GET", `matches?limit=${PAGE}${before ? `&before=${before}` : ""}`)) ?? [];
    if (before) list.append(...page.map(matchRow));
    else put(list, page.length ? page.map(matchRow) : html("li.quiet", {}, "No match has been played yet."));
    [oldest, more.hidden, exports.hidden] = [page.at(-1)?.id, page.length < PAGE, !before && !page.length];
  };
  const refresh = async () => {
    const [table = []] = await Promise.all([attempt("GET", "standings"), load()]);
    put(
      standings,
      table.length ? standingsTable(table) : html("p.quiet", {}, "Name the players, and their results add up here."),
    );
  };
  const more = html("button", { hidden: true, onclick: () => load(oldest) }, "Older matches");
  const element = html(
    "div.stack",
    {},
    html("h1", {}, "History"),
    html(
      "div.columns",
      {},
      card("Matches", list, more, exports),
      html("div.stack", {}, card("Standings, in rounds", standings), uploadCard(signal, refresh)),
    ),
  );
  const show = (state) => {
    if (results !== (results = JSON.stringify([state.match_id, state.round, state.result, state.plies.length > 0])))
      refresh();
  };
  return { element, show };
}
