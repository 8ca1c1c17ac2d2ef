// @ts-check
// Sends a form, and shows a refusal beside the field that it is about. What was typed stays.
import { request } from "./api.js";
import { html } from "./dom.js";

/**
 * `controls` has each one by the name that the referee gives its field, as "players.1" or "players".
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 * @param {Refusal} refusal
 */
export function showRefusal(form, controls, { message, field = "" }) {
  clearRefusal(form);
  const control = controls[field] || controls[field.split(".")[0]];
  const words = html("p.refusal", { role: "alert", id: "refusal" }, message);
  if (!control) return void form.insertBefore(words, form.lastElementChild);
  (control.closest(".pair") || control.closest("label") || control).after(words);
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", words.id);
  control.focus();
}

/** @param {HTMLFormElement} form */
function clearRefusal(form) {
  for (const words of document.querySelectorAll("#refusal")) words.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/**
 * Gives the answer, or undefined after a refusal.
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 * @param {[method: string, path: string, body: object]} asked
 */
export function submit(form, controls, ...asked) {
  clearRefusal(form);
  return request(...asked).catch((error) => showRefusal(form, controls, error));
}

/**
 * @param {() => void} onSubmit
 * @param {...unknown} children
 * @returns {HTMLFormElement}
 */
export function formOf(onSubmit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return html("form.stack", { onsubmit }, children);
}

/** Those who have played before, the most successful first. */
export const knownNames = () =>
  request("GET", "standings").then(
    (/** @type {Standing[]} */ standings) => standings.map(({ name }) => name),
    () => [],
  );
