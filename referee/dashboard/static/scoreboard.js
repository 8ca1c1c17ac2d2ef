// Who is playing, the score, whose turn it is, and whether the referee can see.
import { token } from "./board.js";
import { html, put, whenChanged, write } from "./dom.js";

const WELL = ["watching", "round_over"];

export const nameOf = (side) => side.names.join(" & ");

export function createScoreboard() {
  const [sides, title, terms] = [html("div.sides"), html("h1", { "aria-live": "polite" }), html("p.quiet")];
  const status = html("p.pill", { role: "status" });
  const showSides = whenChanged((both, up) => {
    const cards = Object.entries(both).map(([key, side]) => {
      const name = html("strong", {}, side.named || side.colour ? nameOf(side) : "Not seen yet");
      const wins = html("span.wins", { role: "img", "aria-label": `${side.wins} won` }, side.wins);
      const words = html("div", {}, name, html("small", {}, `${side.discs_left} discs`));
      return html(key === up ? "div.side.up" : "div.side", {}, token(key, side.colour), words, wins);
    });
    put(sides, cards);
  });
  const show = (state) => {
    showSides(state.sides, state.winner ?? state.turn);
    write(title, state.headline);
    const length = state.first_to && `first to ${state.first_to}`;
    const parts = [state.variant_text, `round ${state.round}`, length, state.irregular && "irregular"];
    write(terms, parts.filter(Boolean).join(" · "));
    write(status, state.status_text);
    status.classList.toggle("well", WELL.includes(state.status));
  };
  return { sides, headline: html("div.headline", {}, title, terms), status, show };
}
