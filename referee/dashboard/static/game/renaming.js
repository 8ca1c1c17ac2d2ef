// @ts-check
// Renames the players of the match being played or of a stored one, and respells a player everywhere.
import { openDialog, toast } from "../shared/dialog.js";
import { button, field, html, put, select } from "../shared/dom.js";
import { formOf, submit } from "../shared/forms.js";
import { namesForm } from "./new-match.js";
import { keyOf, showColours } from "./seating.js";
import { seen } from "../shared/taps.js";
import { t } from "../shared/words.js";

/** @param {string[]} names */
const sorted = (names) => JSON.stringify(names.map(keyOf).sort());

/**
 * Once a round has been won, other names may be a better spelling or the next pair, and only the host knows which.
 * @param {State} state
 */
export function openRenaming(state) {
  const names = namesForm(state.players);
  const { first, exchanging } = showColours(names, state);
  const ways = html("div.stack", {}, html("button.primary", {}, t("Save")));
  /**
   * @param {string} path
   * @param {object} body
   * @param {string} done
   */
  const send = async (path, body, done) => {
    const asked = { ...body, players: names.read(), first: first(), revision: state.revision };
    if (!(await submit(form, names.controls, "POST", path, asked))) return;
    dialog.close();
    toast(done);
  };
  const rename = () => send("corrections", { kind: "rename" }, t("The names are changed."));
  const begin = () =>
    send("matches", { variant: state.variant, first_to: state.first_to }, t("A new match has begun."));
  const save = () => {
    if (!state.results || sorted(names.read()) === sorted(state.players)) return rename();
    put(
      ways,
      html("p.pill", { role: "alert" }, t("This match has results already. Whose are they?")),
      button(t("The same people: keep the score"), rename),
      button(t("Other people: start a new match"), begin),
    );
  };
  const form = formOf(save, names.element, exchanging, ways);
  const dialog = openDialog(t("Players"), form);
}

/**
 * Each name is typed by its colour.
 * @param {MatchWithRound} match
 * @param {() => void} onDone
 */
export function openStoredRenaming(match, onDone) {
  const colours = [match.colours.A?.text, match.colours.B?.text];
  const labels = [
    // Translators: It labels the box for a name. {colour} is as "red".
    ...colours.map((colour) => (colour ? t("Who played {colour}", { colour }) : t("Their opponent"))),
    ...colours.map((colour) => (colour ? t("Teammate on {colour}", { colour }) : t("Their opponent's teammate"))),
  ];
  const players = match.players.A.flatMap((name, seat) => [name, match.players.B[seat]]);
  const names = namesForm(players, labels);
  const save = async () => {
    const body = { kind: "rename", players: names.read(), first: "A", revision: match.revision };
    if (!(await submit(form, names.controls, "POST", `matches/${match.id}/corrections`, body))) return;
    dialog.close();
    onDone();
  };
  const form = formOf(save, names.element, html("button.primary", {}, t("Save")));
  const dialog = openDialog(t("Players"), form);
}

/**
 * @param {string[]} names
 * @param {string} [scope] a query that names their event, if it is not the current one
 */
export function openRespelling(names, scope = "") {
  const name = select(names.map((each) => [each, each]));
  const to = html("input", { type: "text", value: names[0], autocomplete: "off" });
  name.addEventListener("change", () => {
    to.value = name.value;
  });
  const save = async () => {
    if (!(await submit(form, { to }, "POST", `names/respell?${scope}`, seen({ name: name.value, to: to.value }))))
      return;
    dialog.close();
    toast(t("{name} is now {spelling}.", { name: name.value, spelling: to.value.trim() }));
  };
  const words = t("This changes every match of theirs. If another player has that name, the two become one for good.");
  const fields = [field(t("Player"), name), field(t("The right spelling"), to), html("p.quiet", {}, words)];
  // Translators: A button that corrects the spelling of a name.
  const form = formOf(save, fields, html("button.primary", {}, t("Respell")));
  const dialog = openDialog(t("Respell a name"), form);
}
