// Names or teams, the rules, a coin toss, and a check that the frame is empty.
import { openDialog, toast } from "../shared/dialog.js";
import { button, field, html, put, select, write } from "../shared/dom.js";
import { formOf, knownNames, submit } from "../shared/forms.js";
import { sideKeptBy } from "./seating.js";
import { seen } from "../shared/taps.js";
import { currentState } from "../shared/game.js";
import { nameOf } from "../shared/scoreboard.js";
import { draw, h } from "../shared/view.js";
import { sentences, t } from "../shared/words.js";
import { LENGTHS, VARIANTS } from "./terms.js";

const LABELS = [t("First player"), t("Second player"), t("First's teammate"), t("Second's teammate")];
const COLOURS = {
  red: t("red"),
  yellow: t("yellow"),
  blue: t("blue"),
  green: t("green"),
  orange: t("orange"),
  pink: t("pink"),
  purple: t("purple"),
  black: t("black"),
  white: t("white"),
  brown: t("brown"),
};
const FRAME_WORDS = {
  nothing: t("The frame is empty."),
  discs: t("There are discs in the frame. Empty it, or play on from them."),
  unknown: t("The referee can't see the whole frame, so check that it is empty."),
};

/** Names in the order of play. */
export function namesForm(players, labels = LABELS) {
  const known = html("datalist", { id: `known-${crypto.getRandomValues(new Uint32Array(1))}` });
  knownNames().then((names) =>
    put(
      known,
      names.map((value) => html("option", { value })),
    ),
  );
  const inputs = LABELS.map((_, seat) =>
    html("input", { type: "text", value: players[seat], list: known.id, autocomplete: "off" }),
  );
  const fields = inputs.map((input, seat) => html("div", {}, field(labels[seat], input)));
  const controls = Object.fromEntries(inputs.map((input, seat) => [`players.${seat}`, input]));
  let teams = players.length === LABELS.length;
  const showTeams = () => {
    fields.slice(2).forEach((each) => (each.hidden = !teams));
    toggle.setAttribute("aria-pressed", teams);
  };
  const toggle = button(t("Team Play, two a side"), () => ((teams = !teams), showTeams()));
  showTeams();
  const read = () => {
    const names = inputs.slice(0, teams ? 4 : 2).map((input) => input.value.trim());
    return names.some(Boolean) ? names : [];
  };
  const fill = (names) => inputs.forEach((input, seat) => (input.value = names[seat] ?? ""));
  const swap = () => fill(inputs.map((_, seat) => inputs[seat ^ 1].value));
  const element = html("div.stack", {}, html("div.pair", {}, fields), toggle, known);
  return { element, read, fill, swap, controls, fields };
}

/** Discs that have been seen go by their side, and any others by their colour's name. */
function colourChoices({ sides }) {
  const shown = Object.entries(sides).filter(([, side]) => side.colour);
  const named = shown.length > 1 ? shown.map(([key, side]) => [key, side.colour.text]) : Object.entries(COLOURS);
  // Translators: A choice of colour.
  return [["", t("Whichever is dropped first")], ...named];
}

/** Describes the check of the frame and the last button, with a warning if a match would end by it. */
function lastStep({ frame_holds, match_winner, results, plies, sides: { A, B } }) {
  const endsMatch = !match_winner && (results > 0 || plies.length > 0);
  const ending = t("This ends the match between {first} and {second}, at {score}.", {
    first: nameOf(A),
    second: nameOf(B),
    score: `${A.wins}–${B.wins}`,
  });
  return [
    h("p.pill", { role: "status", class: frame_holds === "nothing" && "well" }, FRAME_WORDS[frame_holds]),
    endsMatch && h("p.pill", { role: "alert" }, ending),
    h("button.primary", {}, endsMatch ? t("End it and start this one") : t("Start the match")),
  ];
}

export function openNewMatch(state) {
  const names = namesForm(state.against ? [] : state.players);
  const [variant, length] = [select(VARIANTS, state.variant), select(LENGTHS, state.first_to)];
  const colour = select(colourChoices(state));
  let chosen = false;
  const keepColours = () => {
    if (chosen) return;
    colour.value = sideKeptBy(names.read(), state) ?? "";
    if (colour.selectedIndex < 0) colour.value = "";
  };
  colour.addEventListener("change", () => (chosen = true));
  names.element.addEventListener("input", keepColours);
  keepColours();
  const tossed = html("p.quiet", { role: "status" }, t("The first name drops the first disc."));
  const toss = () => {
    const heads = crypto.getRandomValues(new Uint8Array(1))[0] % 2;
    if (!heads) names.swap();
    keepColours();
    const starter = names.read()[0];
    // Translators: How a tossed coin has fallen.
    const face = heads ? t("Heads!") : t("Tails!");
    write(tossed, sentences(face, starter && t("{name} drops the first disc.", { name: starter })));
  };
  const start = async () => {
    const terms = { players: names.read(), variant: variant.value, first_to: Number(length.value) || null };
    const tie = colour.value in state.sides ? { first: colour.value } : { colours: [colour.value || null, null] };
    if (!(await submit(form, names.controls, "POST", "matches", seen({ ...terms, ...tie })))) return;
    dialog.close();
    toast(t("A new match has begun."));
  };
  const form = formOf(
    start,
    names.element,
    // Translators: The colour of the player who is named first.
    field(t("The first name's colour"), colour),
    // Translators: It labels the choice of rules, such as Four in a Row. "Match" labels the choice of its length.
    html("div.row.menus", {}, field(t("Game"), variant), field(t("Match"), length)),
    html("div.pair", {}, button(t("Toss a coin"), toss), tossed),
    draw(html("div.stack"), () => lastStep(currentState())),
  );
  const dialog = openDialog(t("New match"), form);
}
