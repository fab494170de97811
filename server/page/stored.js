// What the browser remembers. Where storage is refused, it lasts until the page closes.

/** @type {Map<string, string>} */
const fallback = new Map();

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(where, key, otherwise) {
  try {
    return (
      JSON.parse(fallback.get(key) ?? window[where].getItem(`minoduel.1.${key}`) ?? "null") ??
      otherwise
    );
  } catch {
    return otherwise;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function keep(where, key, value) {
  try {
    window[where].setItem(`minoduel.1.${key}`, JSON.stringify(value));
    return true;
  } catch {
    fallback.set(key, JSON.stringify(value));
    return false;
  }
}
