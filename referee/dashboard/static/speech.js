// Speaks the calls aloud. Browsers allow that only after a tap, so it starts off on every visit.
import { button } from "./dom.js";

const UNSPOKEN = ["colours", "match_start"];
let on = false;

const say = (text) => speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en-GB" }));

export function speak(call) {
  if (!on || UNSPOKEN.includes(call.type)) return;
  if (speechSynthesis.pending && ["move", "pop", "foul"].includes(call.type)) speechSynthesis.cancel(); // never lag
  say(call.text);
}

export function speechButton() {
  const toggle = button("Speak calls", () => {
    toggle.setAttribute("aria-pressed", (on = !on));
    if (on) say("I'll call the game.");
    else speechSynthesis.cancel();
  });
  toggle.setAttribute("aria-pressed", on);
  return "speechSynthesis" in window && toggle;
}
