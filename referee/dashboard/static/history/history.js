// The recorded matches, the standings, and a place to drop a file.
import { VARIANTS } from "../game/new-match.js";
import { openRespelling } from "../game/renaming.js";
import { eventChoices } from "../people/events.js";
import { request } from "../shared/api.js";
import { token } from "../shared/board.js";
import { button, card, download, html, put, whenChanged } from "../shared/dom.js";
import { followRecords } from "./records.js";
import { uploadCard } from "./upload.js";

const PAGE = 20;
const MOST_AT_ONCE = 200;
const MOST_AT_FIRST = 6; // standings, so that on a phone the matches are not far down

export function describeMatch(match) {
  const when = new Date(match.started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const rounds = `${match.round_count}\u00a0${match.round_count === 1 ? "round" : "rounds"}`;
  const decided = match.score.A + match.score.B || match.rounds.some(({ result }) => result === "draw");
  const hints = match.hints > 0 && `${match.hints}\u00a0${match.hints === 1 ? "hint" : "hints"}`;
  const over = match.first_to ? match.winner : decided;
  return [when, new Map(VARIANTS).get(match.variant), rounds, match.against, hints, !over && "unfinished"]
    .filter(Boolean)
    .join(" · ");
}

function matchRow(match) {
  const who = (side, kind) =>
    html(`span.who${kind}`, {}, token(side, match.colours[side]), match.names[side].join(" & "));
  const decided = match.rounds.some(({ result }) => result === "win" || result === "draw");
  const score = decided ? html("b", {}, `${match.score.A} – ${match.score.B}`) : html("span", {}, "v");
  const row = [who("A", ""), score, who("B", ".second"), html("span.quiet", {}, describeMatch(match))];
  if (match.unsure.length) row.push(html("span.pill", {}, "A result needs checking"));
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

export function historyPage(signal, visitor) {
  const [list, standings, events] = [html("ul.matches"), html("div.stack"), html("div.stack")];
  const links = [download("Export all as JSON", "export/json?event=all"), download("As CSV", "export/csv?event=all")];
  const [exports, trouble] = [
    html("div.row.even.host-only", { hidden: true }, links),
    html("p.pill", { role: "alert" }),
  ];
  let { count = PAGE, chosen, everyone, scrolled } = history.state ?? {};
  let current, asked;
  const shownEvent = () => eventsCard.querySelector("select")?.value;
  const showMatches = whenChanged((matches) => {
    put(list, matches.length ? matches.map(matchRow) : html("li.quiet", {}, "No match has been played yet."));
    more.hidden = matches.length < count;
  });
  const showStandings = whenChanged((table, scope) => {
    const all = button(`All ${table.length} players`, () => showStandings(table, scope, (everyone = true)));
    const shown = everyone ? table : table.slice(0, MOST_AT_FIRST);
    const names = table.map(({ name }) => name);
    put(
      standings,
      table.length ? standingsTable(shown) : html("p.quiet", {}, "Name the players, and their results add up here."),
      shown.length < table.length && all,
      table.length > 0 && button("Respell a name…", () => openRespelling(names, scope), ".host-only"),
    );
  });
  const choose = (uid) => {
    [chosen, count] = [uid, PAGE];
    records.refresh();
  };
  const eventsCard = Object.assign(card("Events", events), { hidden: true });
  const showEvents = whenChanged((all, shown) => {
    put(events, eventChoices(all, shown, choose));
    eventsCard.hidden = !all.length;
  });
  const load = async () => {
    const mine = (asked = {});
    const all = visitor.host ? await request("GET", "occasions") : [];
    const shown = chosen === "none" || all.some(({ uid }) => uid === chosen) ? chosen : (current ?? "none");
    const [scope, matches] = [`event=${shown}`, []];
    const table = await request("GET", `standings?${scope}`);
    for (let page; matches.length < count && page?.length !== 0; matches.push(...page)) {
      const before = matches.length ? `&before=${matches.at(-1).id}` : "";
      page = await request("GET", `matches?${scope}&limit=${Math.min(MOST_AT_ONCE, count - matches.length)}${before}`);
    }
    if (mine !== asked) return;
    showEvents(all, shown);
    showStandings(table, scope);
    showMatches(matches, count);
    exports.hidden = !matches.length && !all.length;
    put(trouble);
    if (scrolled) scrollTo(0, scrolled);
    scrolled = 0;
  };
  const records = followRecords(() => load().catch((error) => put(trouble, error.message)), signal);
  const more = html("button", { hidden: true, onclick: () => ((count += PAGE), records.refresh()) }, "Older matches");
  list.addEventListener("click", () => history.replaceState({ count, chosen, everyone, scrolled: scrollY }, ""));
  const uploads = visitor.host && uploadCard(signal, shownEvent);
  const element = html(
    "div.stack",
    {},
    html("h1", {}, "History"),
    trouble,
    html(
      "div.columns.history",
      {},
      html("div.stack", {}, eventsCard, card("Standings, in rounds", standings), uploads),
      card("Matches", list, more, exports),
    ),
  );
  const show = (state) => {
    if (current && current !== state.event?.uid) chosen = state.event ? undefined : (chosen ?? current);
    else if (records.hasLoaded() && !current && state.event) chosen = undefined;
    current = state.event?.uid;
    records.show(state);
  };
  return { element, show };
}
