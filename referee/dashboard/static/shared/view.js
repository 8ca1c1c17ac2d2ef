// @ts-check
// A view is a function that describes what should be on the page now. This keeps the page like its description.
// Every string goes in as text, so no name can ever become markup.

/** @typedef {{ selector: string, attributes: Record<string, any>, children: unknown[] }} Description */
/** @typedef {{ attributes: Record<string, any>, nodes: Map<unknown, ChildNode> }} Drawn */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, Drawn>} */
const drawn = new WeakMap();
/** @type {Map<Element, () => unknown>} */
const views = new Map();
/** @type {Map<string, { value: any, isWanted: boolean, ending: AbortController }>} */
const keptValues = new Map();
/** @type {(() => void)[]} */
const followers = [];
let isDue = false;

/**
 * Describes an element, as in `h("p.quiet", { role: "status" }, "Text")`.
 *
 * A child is a description, text, a real node or an array of those. One that is false, null or empty is left out.
 * An element is kept for as long as its selector and its place stay the same, or else its `key` within its array.
 * @param {string} selector
 * @param {Record<string, any>} attributes `class` may be an array, `style` is an object, and `on…` a handler
 * @param {...unknown} children
 * @returns {Description}
 */
export const h = (selector, attributes = {}, ...children) => ({ selector, attributes, children });

/**
 * Fills an element from a view, now and at each `redraw` for as long as it is on the page.
 * @template {Element} Root
 * @param {Root} element
 * @param {() => unknown} view
 */
export function draw(element, view) {
  views.set(element, view);
  updateChildren(element, [view()]);
  return element;
}

/** Draws every view again, before the browser next paints. Each state, answer and handler asks for that by itself. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const [element, view] of views) {
      if (element.isConnected) updateChildren(element, [view()]);
      else views.delete(element);
    }
    forgetUnwanted();
    for (const follower of followers) follower();
  });
}

/**
 * Has a function called after each `redraw`, for what no description can say: a sound, a measurement, the focus.
 * @param {() => void} follower
 */
export function afterEachDrawing(follower) {
  followers.push(follower);
}

/**
 * Gives the same value for as long as each drawing asks for it, so that nothing outlasts what it is for.
 * @template Value
 * @param {string} key
 * @param {(signal: AbortSignal) => Value} create the signal aborts when the value is forgotten
 * @returns {Value}
 */
export function kept(key, create) {
  const ending = new AbortController();
  const entry = keptValues.get(key) || { value: create(ending.signal), isWanted: true, ending };
  entry.isWanted = true;
  keptValues.set(key, entry);
  return entry.value;
}

function forgetUnwanted() {
  for (const [key, entry] of keptValues) {
    if (!entry.isWanted) {
      keptValues.delete(key);
      entry.ending.abort();
    }
    entry.isWanted = false;
  }
}

/**
 * Builds a description once, as a node for a part that is built by hand.
 * @param {Description} description
 */
export const nodeOf = (description) => nodeFor(description, undefined, document.body);

/**
 * Wraps a view as a part of a page that is built by hand.
 * @param {(state: State) => unknown} view
 */
export function partOf(view) {
  const element = document.createElement("div");
  element.className = "stack";
  return { element, show: (/** @type {State} */ state) => draw(element, () => view(state)) };
}

/**
 * Gives the element of a part that is built by hand, brought up to date, as a child for a view.
 * @param {{ element: Element, show: (state: State) => unknown }} part
 * @param {State} state
 */
export function embedded(part, state) {
  part.show(state);
  return part.element;
}

/**
 * @param {Element} element
 * @returns {Drawn}
 */
function memoryOf(element) {
  const memory = drawn.get(element) || { attributes: {}, nodes: new Map() };
  drawn.set(element, memory);
  return memory;
}

/**
 * Gives each child that shows, with what it is known by from one drawing to the next.
 * @param {any[]} children
 * @param {string} within the place of their array
 * @returns {[unknown, Description | Node | string][]}
 */
function identified(children, within = "") {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return identified(child, `${within}${index}/`);
    if (!child && child !== 0) return [];
    if (child instanceof Node) return [[child, child]];
    if (typeof child !== "object") return [[`${within}${index}`, String(child)]];
    const { key } = child.attributes;
    return [[`${within}${key === undefined ? index : `#${key}`} ${child.selector}`, child]];
  });
}

/**
 * Nodes that stay are not moved, so they keep their focus, their scroll and their animations.
 * @param {Element} parent
 * @param {unknown[]} children
 */
function updateChildren(parent, children) {
  const memory = memoryOf(parent);
  const wanted = new Map(identified(children));
  for (const [id, node] of memory.nodes) {
    if (!wanted.has(id) && node.parentNode === parent) node.remove();
  }
  const nodes = new Map();
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = nodeFor(child, memory.nodes.get(id), parent);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    nodes.set(id, node);
  }
  memory.nodes = nodes;
}

/**
 * @param {Description | Node | string} child
 * @param {ChildNode | undefined} existing
 * @param {Element} parent
 */
function nodeFor(child, existing, parent) {
  if (child instanceof Node) return child;
  if (typeof child === "string") {
    const text = existing || document.createTextNode(child);
    if (text.nodeValue !== child) text.nodeValue = child; // or a screen reader would say it again
    return text;
  }
  const [tag, ...classes] = child.selector.split(".");
  const namespace = tag === "svg" ? SVG : parent.namespaceURI;
  const element = /** @type {HTMLElement} */ (existing || document.createElementNS(namespace, tag));
  const { key: _key, ...attributes } = child.attributes;
  attributes.class = [classes, attributes.class].flat().filter(Boolean).join(" ") || null;
  updateChildren(element, child.children);
  updateAttributes(element, attributes);
  return element;
}

/**
 * Sets only what differs from the last description, so that what a person has typed or unfolded stays.
 * @param {HTMLElement} element
 * @param {Record<string, any>} attributes
 */
function updateAttributes(element, attributes) {
  const memory = memoryOf(element);
  for (const name of Object.keys({ ...memory.attributes, ...attributes })) {
    const [value, before] = [attributes[name], memory.attributes[name]];
    if (value === before) continue;
    if (name === "style") updateStyle(element, value || {}, before || {});
    else if (name.startsWith("on")) Object.assign(element, { [name]: value ? thenRedrawing(value) : null });
    else if (name === "value") Object.assign(element, { value: value === undefined || value === null ? "" : value });
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  memory.attributes = attributes;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} style
 * @param {Record<string, string>} before
 */
function updateStyle(element, style, before) {
  for (const name of Object.keys({ ...before, ...style })) {
    if (style[name] !== before[name]) element.style.setProperty(name, name in style ? style[name] : null);
  }
}

/** @param {(event: Event) => unknown} handler */
function thenRedrawing(handler) {
  return (/** @type {Event} */ event) => {
    const result = handler(event);
    redraw();
    if (result instanceof Promise) result.finally(redraw);
  };
}
