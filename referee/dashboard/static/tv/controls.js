// @ts-check
// The TV's few buttons, which show only while someone moves a pointer, taps or presses a key.
import { button } from "../shared/controls.js";
import { remembered } from "../shared/dom.js";
import { speechButton } from "../shared/speech.js";
import { h, kept, redraw } from "../shared/view.js";
import { t } from "../shared/words.js";

const SHOWN_MS = 5000;
const THEME = "TV theme";

const darkSheet = /** @type {HTMLLinkElement} */ (document.querySelector("link[media]"));
let timer = 0;

/** Says whether someone has just touched the TV's controls. */
export const isAttended = () => timer > 0;

function wake() {
  if (!isAttended()) redraw();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    redraw();
  }, SHOWN_MS);
}

/** @param {unknown} theme without one, it stays the device's own */
function applyTheme(theme) {
  if (theme) darkSheet.media = theme === "dark" ? "all" : "not all";
}

export function controls() {
  const isDark = matchMedia(darkSheet.media).matches;
  const changeTheme = () => {
    const theme = isDark ? "light" : "dark";
    remembered(THEME, theme);
    applyTheme(theme);
  };
  // Translators: This and the next are buttons that change the TV's colours.
  const label = isDark ? t("Light, for sunshine") : t("Dark, for the evening");
  return h("div.controls", {}, kept("speech button", speechButton), button(label, changeTheme));
}

applyTheme(remembered(THEME));
for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake);
