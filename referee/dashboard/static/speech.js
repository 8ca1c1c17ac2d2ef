// Speaks what the referee would say. Each page remembers whether it is to, but browsers want a tap on every visit.
import { button, toast } from "./dom.js";

const KEY = `speak ${location.pathname}`;
let on = remembered() === "true";
let saying;

/** A browser that blocks storage throws. */
function remembered(choice) {
  try {
    return choice === undefined ? localStorage.getItem(KEY) : localStorage.setItem(KEY, choice);
  } catch {}
}

function say(text) {
  const onerror = ({ error }) => error === "not-allowed" && toast("Tap the page once, and the calls will be spoken.");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en-GB", onerror }));
}

export function speak({ words, weight }) {
  if (!on) return;
  const stale = weight !== "news" || (speechSynthesis.pending && saying !== "result");
  if (stale) speechSynthesis.cancel();
  saying = weight;
  say(words);
}

export function speechButton() {
  const toggle = button("Speak calls", () => {
    toggle.setAttribute("aria-pressed", (on = !on));
    remembered(on);
    if (on) say("I'll call the game.");
    else speechSynthesis.cancel();
  });
  toggle.setAttribute("aria-pressed", on);
  return "speechSynthesis" in window && toggle;
}

if (on) addEventListener("click", () => say(""), { once: true, capture: true }); // Safari must first speak in a tap
