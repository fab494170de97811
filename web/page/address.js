// The address bar.

/** Safari throws if the address is replaced much oftener than this. */
const INTERVAL_MS = 400;

let replacedAt = -Infinity;
/** @type {{hash: string, from: string, timer: number} | null} */
let waiting = null;

function replace() {
  clearTimeout(waiting?.timer);
  // Otherwise the person has gone elsewhere meanwhile.
  if (waiting?.from === location.href) history.replaceState(null, "", waiting.hash);
  [waiting, replacedAt] = [null, performance.now()];
}

/**
 * @param {string} hash
 * @param {boolean} isNewStep Whether Back is to lead to the address before it.
 */
export function showAddress(hash, isNewStep) {
  if (isNewStep) {
    if (waiting) replace();
    return history.pushState(null, "", hash);
  }
  clearTimeout(waiting?.timer);
  const delay = replacedAt + INTERVAL_MS - performance.now();
  waiting = { hash, from: location.href, timer: setTimeout(replace, delay) };
  if (delay <= 0) replace();
}
