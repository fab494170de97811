// Keeps the screen on while there is something to watch. Only a secure context is allowed to.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function follow() {
  if (isWanted && !document.hidden) {
    // A device that is saving its battery refuses.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    void lock?.then((held) => held?.release());
    lock = null;
  }
}

// A browser drops the lock of a page that is hidden.
document.addEventListener("visibilitychange", follow);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  follow();
}
