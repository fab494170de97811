// What belongs to this tab and outlasts a reload: the token that proves its seat, and its wish.
// A tab that is closed in a match leaves both for the next one to be opened.

import { keep, recall } from "./stored.js";

/**
 * What the tab wants of the room in its address.
 * @typedef {{hash: string, play: boolean, password: string | null}} Wish
 */
/** @typedef {{token: number[], wish: Wish, at: number}} Bequest */

/** As long as a server waits for a player by default. */
const BEQUEST_MS = 60_000;

/** @returns {number[]} */
export function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))];
}

/** @returns {Bequest | null} */
function bequest() {
  return recall("localStorage", "bequest", null);
}

/** @type {Wish} */
export const wish = recall("sessionStorage", "wish", { hash: "", play: false, password: null });
export const token = inherit(recall("sessionStorage", "seat", newToken()));
keep("sessionStorage", "seat", token);

/**
 * Takes over from a closed tab, unless this one has a place of its own or is going elsewhere.
 * @param {number[]} own
 * @returns {number[]} The token to use.
 */
function inherit(own) {
  const left = bequest();
  if (!left || Date.now() - left.at > BEQUEST_MS) return own;
  if (wish.play && `${left.token}` !== `${own}`) return own;
  if (!["", "#play", left.wish.hash].includes(location.hash)) return own;
  setWish(left.wish);
  history.replaceState(null, "", wish.hash);
  return left.token;
}

/** @param {Partial<Wish>} changes */
export function setWish(changes) {
  keep("sessionStorage", "wish", Object.assign(wish, changes));
}

/**
 * Leaves the seat for another tab, or takes that back.
 * @param {boolean} isOnOffer
 */
export function bequeath(isOnOffer) {
  if (isOnOffer) keep("localStorage", "bequest", { token, wish, at: Date.now() });
  else if (`${bequest()?.token}` === `${token}`) keep("localStorage", "bequest", null);
}
