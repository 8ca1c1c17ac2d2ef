// @ts-check
// Names are of any length and fonts of any width, so the TV shrinks its words until they fit.

const SMALLEST_PERCENT = 36;
const STEP_PERCENT = 4;

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** The style sheets say what `--fit` scales in each of these. */
function fitWords() {
  const boxes = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".panel, .foul[open], .fitted"));
  for (const box of boxes) {
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= STEP_PERCENT) {
      box.style.setProperty("--fit", String(percent / 100));
      if (!overflows(box)) break;
    }
  }
}

export function keepWordsFitted() {
  new MutationObserver(fitWords).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["class", "hidden", "open"],
  });
  addEventListener("resize", fitWords);
  document.querySelector(".panel")?.addEventListener("animationend", fitWords);
}
