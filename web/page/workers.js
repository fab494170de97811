// Starts workers. The page's policy lets one start only from an address that a script has vouched for.

const policy = Reflect.get(globalThis, "trustedTypes")?.createPolicy("workers", {
  createScriptURL: (/** @type {string} */ url) => url,
});

/**
 * @param {URL} url
 * @returns {string}
 */
export function vouchedFor({ href }) {
  return policy?.createScriptURL(href) ?? href;
}

/**
 * @param {"ticker.js" | "analysis-worker.js" | "tetrio-worker.js"} name
 * @returns {Worker}
 */
export function startWorker(name) {
  return new Worker(vouchedFor(new URL(name, import.meta.url)), { type: "module" });
}
