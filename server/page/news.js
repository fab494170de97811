// The warning under the header, and the words over the wells.

import { byId } from "./dom.js";

/** @param {string} text Empty for none. */
export function warn(text) {
  Object.assign(byId("alert"), {
    textContent: text.charAt(0).toUpperCase() + text.slice(1),
    hidden: !text,
  });
}

/**
 * @param {string | null} headline
 * @param {string | null} [detail]
 */
export function announce(headline, detail = null) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
}
