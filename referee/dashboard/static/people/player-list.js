// @ts-check
// The list of players: the forms that start one, and add to it.
import { attempt, request } from "../shared/api.js";
import { openDialog, toast } from "../shared/dialog.js";
import { button, field, html, put, select } from "../shared/dom.js";
import { formOf, knownNames, showRefusal, submit } from "../shared/forms.js";
import { LENGTHS, VARIANTS } from "../game/terms.js";
import { ignoreSecondTap, seen } from "../shared/taps.js";
import { plural, t } from "../shared/words.js";

const MOST_SUGGESTED = 12;
const MOST_TYPED = 5000;

/**
 * As the referee reads what was typed or pasted.
 * @param {string} text
 * @returns {Promise<string[]>}
 */
const namesIn = (text) => request("GET", `names?${new URLSearchParams({ text })}`);

/** @param {string[]} names */
const asRead = (names) =>
  names.length > 0 && [
    html("p.quiet", {}, plural("{count} player, in this order:", "{count} players, in this order:", names.length)),
    html(
      "ol.as-read",
      {},
      names.map((name) => html("li", {}, name)),
    ),
  ];

/** @param {State} state */
export async function openNewList(state) {
  ignoreSecondTap();
  /** @type {Schemas["Traits"][] | undefined} */
  const kinds = await attempt("GET", "list/kinds");
  if (!kinds) return;
  const kind = select(kinds.map(({ name, title }) => [name, title]));
  const [variant, length] = [select(VARIANTS, state.variant), select(LENGTHS.slice(1))];
  const names = html("textarea", { rows: 6, autocomplete: "off", maxlength: MOST_TYPED });
  const preview = html("div", { "aria-live": "polite" });
  const read = async () => {
    const typed = names.value;
    const players = await namesIn(typed);
    if (typed === names.value) put(preview, asRead(players));
    return players;
  };
  const showAsRead = () => read().catch(() => put(preview));
  names.addEventListener("input", showAsRead);
  const suggestions = html("div.row.suggestions");
  /** @param {string} name */
  const suggest = (name) =>
    button(`+ ${name}`, (/** @type {{ target: HTMLElement }} */ { target }) => {
      names.value = `${names.value.trimEnd()}\n${/[,;]/.test(name) ? `"${name}"` : name}\n`.trimStart();
      target.remove();
      ignoreSecondTap();
      showAsRead();
    });
  knownNames().then((known) => put(suggestions, known.slice(0, MOST_SUGGESTED).map(suggest)));
  /** @param {"same" | "new"} [season] what to do with a league that has results already */
  const start = async (season) => {
    const terms = seen({ kind: kind.value, variant: variant.value, first_to: Number(length.value), season });
    ignoreSecondTap();
    const players = typing.hidden ? [] : await read().catch((error) => showRefusal(form, {}, error));
    if (!players) return;
    try {
      await request("PUT", "list", { ...terms, players });
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      return refusal.field === "season" ? askForSeason(refusal) : showRefusal(form, { players: names }, refusal);
    }
    if (typing.hidden && !state.switches.lan.on) await attempt("PUT", "switches", { lan: true });
    dialog.close();
    toast(t("From now on, just empty the frame after each match."));
  };
  const askForSeason = (/** @type {Refusal} */ { message }) =>
    put(
      ways,
      html("p.pill", { role: "alert" }, message),
      // Translators: "It" is a league that has results already.
      button(t("Go on with it, and add any new names"), () => start("same"), ".primary"),
      button(t("Start a new season, with an empty table"), () => start("new")),
    ).scrollIntoView({ block: "nearest" });
  const typing = html("div.stack", {}, field(t("Names, one a line"), names), preview, suggestions);
  const [note, ways] = [html("p.quiet"), html("div.stack")];
  const showKind = () => {
    const traits = kinds.find(({ name }) => name === kind.value);
    typing.hidden = Boolean(traits?.takes_guests);
    put(note, traits?.note).hidden = !traits?.note;
    put(ways, html("button.primary", {}, t("Start the list")));
  };
  kind.onchange = showKind;
  showKind();
  const rules = html("div.row.menus", {}, field(t("Game"), variant), field(t("Match"), length));
  const form = formOf(() => start(), field(t("Kind of list"), kind), note, typing, rules, ways);
  const dialog = openDialog(t("List of players"), form);
}

export function addingForm() {
  const [name, known] = [
    html("input", { type: "text", list: "newcomers", maxlength: MOST_TYPED }),
    html("datalist", { id: "newcomers" }),
  ];
  name.addEventListener("focus", async () =>
    put(
      known,
      (await knownNames()).map((value) => html("option", { value })),
    ),
  );
  const add = async () => {
    const edit = seen({ kind: "add" });
    ignoreSecondTap();
    const typed = await namesIn(name.value).catch(() => []);
    for (const [index, each] of (typed.length ? typed : [name.value]).entries()) {
      if (!(await submit(form, { name }, "POST", "list/edits", { ...edit, name: each }))) return;
      name.value = typed.slice(index + 1).join(", ");
    }
  };
  const form = formOf(add, field(t("Add a player"), name), known, html("button", {}, t("Add")));
  return form;
}
