// Speaks what the referee would say. Each page remembers whether it is to, but browsers want a tap on every visit.
import { toast } from "./dialog.js";
import { button, remembered } from "./dom.js";
import { isOwnLanguage, language, languages, t } from "./words.js";

const KEY = `speak ${location.pathname}`;
const NO_VOICE = t("This device can't speak the calls. Add a voice for {language} in its settings, or use another.", {
  language: languages[language],
});
let on = remembered(KEY) === "true";
let saying;
let hasSaidNoVoice = false;

/** The best of the device's own. Chrome's voices need the internet, and are listed even where there is none. */
function localVoice() {
  const merit = ({ lang, default: usual }) => 2 * /^en.GB/.test(lang) + usual;
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && isOwnLanguage(voice.lang));
  return voices.sort((one, other) => merit(other) - merit(one))[0] || null;
}

function onerror({ error }) {
  if (error === "not-allowed") toast(t("Tap the page once, and the calls will be spoken."));
  else if (!["canceled", "interrupted"].includes(error)) toast(NO_VOICE);
}

export function say(text) {
  if (!window.speechSynthesis) return;
  const voice = localVoice();
  if (!voice && text) {
    if (!hasSaidNoVoice) toast(NO_VOICE);
    hasSaidNoVoice = true;
    return;
  }
  const lang = voice ? voice.lang : language;
  const plain = text.replace(/[<>[\]]/g, " "); // some voices would take a name with these for an instruction
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(plain), { voice, lang, onerror }));
}

export function speak({ words, weight }) {
  if (!on) return;
  const stale = weight !== "news" || (speechSynthesis.pending && saying !== "result");
  if (stale) speechSynthesis.cancel();
  saying = weight;
  say(words);
}

export function speechButton() {
  // Translators: A button that has this device say the referee's calls aloud.
  const toggle = button(t("Speak calls"), () => {
    toggle.setAttribute("aria-pressed", (on = !on));
    remembered(KEY, on);
    hasSaidNoVoice = false;
    // Translators: The voice says this when it is switched on: it will announce the game.
    if (on) say(t("I'll call the game."));
    else speechSynthesis.cancel();
  });
  toggle.setAttribute("aria-pressed", on);
  return "speechSynthesis" in window && toggle;
}

if (window.speechSynthesis) speechSynthesis.getVoices(); // Chrome lists none until a while after it is first asked
if (on) addEventListener("click", () => say(""), { once: true, capture: true }); // Safari must first speak in a tap
