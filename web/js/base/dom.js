// Finding and making elements. Text goes in as text, never as markup.

/** @typedef {<T extends HTMLElement = HTMLElement>(id: string, type?: new () => T) => T} Find */

/** Returns a function that finds the elements inside `root`. A component looks nowhere else. @param {Element} root @returns {Find} */
export const finderIn = (root) => (id, type) => {
  const found = root.querySelector(`#${id}`);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`#${root.id} has no #${id}`);
  return /** @type {any} */ (found);
};

/** One that is false, null or undefined is left out. @typedef {Node | string | false | null | undefined} Child */

/** @template {Element} Parent @param {Parent} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const make = (tag, properties = {}, ...children) =>
  fill(Object.assign(document.createElement(tag), properties), ...children);

/** @param {Node | string} label @param {HTMLButtonElement["onclick"]} onclick @param {Partial<HTMLButtonElement>} [properties] */
export const button = (label, onclick, properties = { className: "quiet" }) =>
  make("button", { type: "button", onclick, ...properties }, label);

/** @param {Child[]} buttons */
export const buttonRow = (...buttons) => make("div", { className: "buttons" }, ...buttons);

/** @param {string} text */
export const footnote = (text) => make("p", { className: "footnote" }, text);

/** @param {string} label @param {HTMLElement} control It needs an id. @param {HTMLElement} [help] */
export const field = (label, control, help) =>
  make("div", { className: "field" }, make("label", { htmlFor: control.id }, label), control, help);

/** @param {HTMLElement} element @param {Record<string, string | number>} variables */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
}

/** Leaves equal text alone, so that screen readers and layout are not disturbed. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** For the page's own sentences, in which stars stand round what is bold, and backticks round code. @param {Element} parent @param {string} text */
export function setMarkedText(parent, text) {
  if (parent.textContent === text.replace(/[*`]/g, "")) return;
  const pieces = text.split(/(\*.+?\*|`.+?`)/);
  const marked = (/** @type {string} */ piece) =>
    make(piece.startsWith("*") ? "strong" : "code", {}, piece.slice(1, -1));
  fill(parent, ...pieces.map((piece, index) => (index % 2 ? marked(piece) : piece)));
}

/** Leaves alone the children that are already in place, so that they keep the focus. @param {Element} parent @param {Element[]} children */
export function setChildren(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  for (const [place, child] of children.entries()) {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  }
}
