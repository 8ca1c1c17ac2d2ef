// @ts-check
// Renames the players of the match being played, or of a stored one.
import { button, html, openDialog, put, toast } from "./dom.js";
import { formOf, submit } from "./forms.js";
import { namesForm } from "./new-match.js";

/** @param {string[]} names */
const sorted = (names) => JSON.stringify(names.map((name) => name.toLowerCase()).sort());

/**
 * Once a round has been won, other names may be a better spelling or the next pair, and only the host knows which.
 * @param {State} state
 */
export function openRenaming(state) {
  const names = namesForm(state.players);
  const ways = html("div.stack", {}, html("button.primary", {}, "Save"));
  /**
   * @param {string} path
   * @param {object} body
   * @param {string} done
   */
  const send = async (path, body, done) => {
    if (!(await submit(form, names.controls, "POST", path, { ...body, players: names.read() }))) return;
    dialog.close();
    toast(done);
  };
  /** @param {State["first"]} [first] */
  const rename = (first) => send("corrections", { kind: "rename", first }, "The names are changed.");
  const begin = () => send("matches", { variant: state.variant, first_to: state.first_to }, "A new match has begun.");
  const save = () => {
    if (!state.results || sorted(names.read()) === sorted(state.players)) return rename();
    put(
      ways,
      html("p.pill", { role: "alert" }, "This match has results already. Whose are they?"),
      button("The same people: keep the score", () => rename(state.first)),
      button("Other people: start a new match", begin),
    );
  };
  const form = formOf(save, names.element, ways);
  const dialog = openDialog("Players", form);
}

/**
 * Each name is typed by its colour.
 * @param {StoredMatch} match
 * @param {() => void} onDone
 */
export function openStoredRenaming(match, onDone) {
  const [first, second] = ["A", "B"].map((side) => match.colours[side]?.name ?? "the other colour");
  const labels = [`Who played ${first}`, `Who played ${second}`, `Teammate on ${first}`, `Teammate on ${second}`];
  const players = match.named ? match.names.A.flatMap((name, seat) => [name, match.names.B[seat]]) : [];
  const names = namesForm(players, labels);
  const save = async () => {
    const body = { kind: "rename", players: names.read(), first: "A" };
    if (!(await submit(form, names.controls, "POST", `matches/${match.id}/corrections`, body))) return;
    dialog.close();
    onDone();
  };
  const form = formOf(save, names.element, html("button.primary", {}, "Save"));
  const dialog = openDialog("Players", form);
}
