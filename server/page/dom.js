// Builds elements. Text goes in only as text nodes, so no name can become markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A line with a smaller one under it, which takes the spare width of its row.
 * @param {string} title
 * @param {(string | false | null)[]} facts
 * @returns {HTMLElement}
 */
export function titled(title, facts) {
  return make(
    "div",
    { className: "grow" },
    title,
    make("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * Replaces an element's children, unless they would read the same. That keeps a button whole
 * between its press and its release.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
export function fill(id, children) {
  const element = byId(id);
  const same =
    children.length === element.children.length &&
    children.every((child, index) => child.isEqualNode(element.children[index] ?? null));
  if (!same) element.replaceChildren(...children);
}

/** Gives Space and Enter back to the game, from whichever control was last used. */
export function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
