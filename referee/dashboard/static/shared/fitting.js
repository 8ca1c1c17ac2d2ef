// @ts-check
// Names are of any length and fonts of any width, so words shrink until they fit, rather than break.
import { afterEachDrawing } from "./view.js";

const SMALLEST_PERCENT = 32;
const STEP_PERCENT = 4;

let fittedFor = "";

/** @param {Element} box */
const isTooWide = (box) => box.scrollWidth > box.clientWidth;

/** @param {Element} box */
const overflows = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * The style sheets say what `--fit` scales in each box.
 * @param {HTMLElement} box
 * @param {(box: Element) => boolean} isTooLarge
 */
function shrink(box, isTooLarge) {
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= STEP_PERCENT) {
    box.style.setProperty("--fit", String(percent / 100));
    if (!isTooLarge(box)) return;
  }
  box.style.wordBreak = "break-word"; // for a word that fits at no size that can be read
}

/** An `.unbroken` line may grow taller, and a `.fitted` box may not. */
function fitWords() {
  const [lines, boxes] = [all(".unbroken"), all(".fitted")];
  const looks = [...lines, ...boxes].map((box) => [box.textContent, box.clientWidth, box.style.length > 0]);
  const now = JSON.stringify([innerHeight, looks]);
  if (now === fittedFor) return;
  fittedFor = now;
  for (const box of [...lines, ...boxes]) box.style.cssText = "--fit: 1";
  for (const line of lines) shrink(line, isTooWide);
  for (const box of boxes) shrink(box, overflows);
}

export function keepWordsFitted() {
  afterEachDrawing(fitWords);
  addEventListener("resize", fitWords);
}
