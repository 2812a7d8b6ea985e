// Finding and making elements. Text goes in as text, never as markup.

/** @typedef {<T extends HTMLElement = HTMLElement>(id: string, type?: new () => T) => T} Find */

/** Returns a function that finds the elements inside `root`. A component looks nowhere else. @param {Element} root @returns {Find} */
export const finderIn = (root) => (id, type) => {
  const found = root.querySelector(`#${id}`);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`#${root.id} has no #${id}`);
  return /** @type {any} */ (found);
};

/** A part of the page, which owns the element that it is given. */
export class Component {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.find = finderIn(root);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Node | string} label @param {HTMLButtonElement["onclick"]} onclick @param {Partial<HTMLButtonElement>} [properties] */
export const button = (label, onclick, properties = { className: "quiet" }) =>
  make("button", { type: "button", onclick, ...properties }, label);

/** @param {HTMLElement} element @param {Record<string, string | number>} variables */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
}

/** Leaves equal text alone, so that screen readers and layout are not disturbed. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Leaves alone the children that are already in place, so that they keep the focus. @param {Element} parent @param {Element[]} children */
export function setChildren(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  for (const [place, child] of children.entries()) {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  }
}
