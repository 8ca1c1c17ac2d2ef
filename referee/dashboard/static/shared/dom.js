// Builds elements by hand, for forms and the Camera page. Every string goes in as text, so no name becomes markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, ...children);
}

/** Replaces an element's children. Those that are false, null or empty are left out. */
export function put(element, ...children) {
  element.textContent = "";
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** `html("p.quiet", { id: "x" }, "text")` */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const button = (label, onclick, kind = "") => html(`button${kind}`, { type: "button", onclick }, label);
export const field = (label, control) => html("label.field", {}, label, control);
export const card = (title, ...children) => html("section.card.stack", {}, html("h2", {}, title), children);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function select(choices, chosen) {
  const options = choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  return html("select", {}, options);
}

/** Sets text only when it differs, so that a screen reader does not say it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Wraps a drawing function so that it is skipped while its arguments stay the same. */
export function whenChanged(draw) {
  let last;
  return (...values) => {
    if (last !== (last = JSON.stringify(values))) draw(...values);
  };
}

/** Reads what this browser has kept, or keeps a choice. A browser that blocks storage throws. */
export function remembered(key, choice) {
  try {
    return choice === undefined ? localStorage.getItem(key) : localStorage.setItem(key, choice);
  } catch {}
}
