// Brings elements in line with a description of them. Those that stay are kept, and so keep their
// focus and scroll. Text goes in only as text nodes, so no name can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */
/** @typedef {{tag: string, props: Props, children: Child[]}} View */
/** @typedef {View | string | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} What each element was last made to match. */
const shown = new WeakMap();
/** @type {WeakMap<Node, number>} */
const meanings = new WeakMap();

/**
 * @param {Element} element
 * @returns {number} When it appeared, or its `meaning` prop last changed.
 */
export function meaningSince(element) {
  return meanings.get(element) ?? -Infinity;
}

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
 * Describes an element. A `key` among its props tells it from its siblings; without one its place does.
 * A prop that starts with `--` is for the style sheet.
 * @param {string} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 * @returns {View}
 */
export function h(tag, props, ...children) {
  return { tag, props, children: children.flat() };
}

/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = new Map(
    children.flatMap((child, place) => {
      if (!child) return [];
      const key =
        typeof child === "string" ? `${place}` : `${child.tag} ${child.props.key ?? place}`;
      return [[key, child]];
    }),
  );
  const kept = new Map([...parent.childNodes].map((node) => [keys.get(node) ?? "", node]));
  for (const [key, node] of kept) if (!wanted.has(key)) node.remove();

  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    keys.set(node, key);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} parent
 * @param {View | string} child
 * @returns {ChildNode}
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  return document.createElementNS(child.tag === "svg" ? SVG : parent.namespaceURI, child.tag);
}

/**
 * A prop that has not changed is left alone, so what a person is typing stays.
 * @param {HTMLElement} element
 * @param {View} view
 */
function update(element, view) {
  const before = shown.get(element)?.props ?? {};
  if (!shown.has(element) || before.meaning !== view.props.meaning)
    meanings.set(element, performance.now());
  shown.set(element, view);
  patch(element, view.children);
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (name === "key" || name === "meaning" || value === before[name]) continue;
    if (name.startsWith("--")) element.style.setProperty(name, `${value ?? ""}`);
    else if (/^(on|value$|checked$)/.test(name)) Reflect.set(element, name, value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : `${value}`);
  }
}

/** Gives Space and Enter back to the game, from whichever control has them. */
export function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
