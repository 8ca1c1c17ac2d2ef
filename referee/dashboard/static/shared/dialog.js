// @ts-check
// Dialogs and passing messages. Safari has `<dialog>` only from 15.4, so any element with `aria-modal` is made modal.
import { button, mainButton } from "./controls.js";
import { ignoreSecondTap } from "./taps.js";
import { afterEachDrawing, draw, h, redraw } from "./view.js";
import { t } from "./words.js";

const TOAST_MS = 6000;

/** @type {HTMLElement | undefined} */
let message;
/** @type {HTMLElement | undefined} What had the focus before the first dialog opened. */
let opener;

/**
 * Gives a handler of keys that acts on Escape.
 * @param {() => void} act
 */
export const onEscape = (act) => (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && act();

/**
 * Opens a dialog, and gives the means to close it.
 * @param {string} title
 * @param {...unknown} children descriptions, nodes, or a view, which is then kept up to date
 */
export function openDialog(title, ...children) {
  const backdrop = document.body.appendChild(document.createElement("div"));
  const close = () => {
    backdrop.remove();
    redraw();
  };
  const attributes = { role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1 };
  const header = h("header", {}, h("h2", {}, title), button(t("Close"), close));
  const content = () => children.map((child) => (typeof child === "function" ? child() : child));
  backdrop.className = "backdrop";
  draw(backdrop, () => h("div.dialog.stack", { ...attributes, onkeydown: onEscape(close) }, header, content()));
  ignoreSecondTap();
  redraw();
  return { close };
}

/**
 * Asks before something that can't be undone. The dialog stays if `act` fails.
 * @param {string} title
 * @param {string} words
 * @param {string} label
 * @param {() => unknown} act it gives, or promises, whether it has worked
 */
export function openConfirmation(title, words, label, act) {
  const confirm = async () => (await act()) && dialog.close();
  const dialog = openDialog(title, h("p", {}, words), mainButton(label, confirm));
}

/**
 * Shows a message for a few seconds, in the place of the last one.
 * @param {string} text
 * @param {unknown} [action] a button
 */
export function toast(text, action) {
  if (message) message.remove();
  const element = document.body.appendChild(document.createElement("div"));
  element.className = "notice";
  message = draw(element, () => h("div.toast", { role: "status" }, h("span", {}, text), action));
  setTimeout(() => element.remove(), TOAST_MS);
}

/** A foul lies over any other dialog. */
function topModal() {
  const modals = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[aria-modal]")]);
  return modals.find((modal) => modal.getAttribute("role") === "alertdialog") || modals.pop();
}

/** Keeps the focus and screen readers inside the top dialog and the notices, and gives the focus back after the last. */
function keepModal() {
  const modal = topModal();
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  for (const part of document.body.children) {
    part.toggleAttribute("inert", Boolean(modal && !part.contains(modal) && !part.matches(".notice")));
  }
  if (modal) {
    opener = opener || focused;
    if (!modal.contains(focused) && !focused.closest(".notice")) modal.focus();
  } else if (opener) {
    const former = opener;
    opener = undefined;
    former.focus({ preventScroll: true });
  }
}

afterEachDrawing(keepModal);
addEventListener("focusin", keepModal); // for browsers that don't know `inert`
