// The warning under the header, and the words over the boards.

import { byId } from "./dom.js";

let showsRefusal = false;

/**
 * @param {string} text Empty for none.
 * @param {boolean} [isRefusal] Whether it says why the person is not in a room.
 */
export function warn(text, isRefusal = false) {
  showsRefusal = isRefusal;
  Object.assign(byId("alert"), {
    textContent: text.charAt(0).toUpperCase() + text.slice(1),
    hidden: !text,
  });
}

export function forgetRefusal() {
  if (showsRefusal) warn("");
}

/**
 * @param {string | null} headline
 * @param {string | null} [detail]
 */
export function announce(headline, detail = null) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
}
