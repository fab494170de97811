// Has the browser keep a copy of the page, where it offers that: over HTTPS, or on its own machine.

/** @import { Client } from "./client.js" */
import { vouchedFor } from "./workers.js";

/** Whether the page came from a plain web host, and so has no game server. */
export const isExported = "exported" in document.head.dataset;

/** @param {Client} client */
export async function keepCopy(client) {
  try {
    const workers = navigator.serviceWorker;
    const url = new URL("service-worker.js", location.href);
    const registration = await workers.register(vouchedFor(url));
    // A server says itself when it has a newer page.
    if (!isExported) return;
    workers.onmessage = ({ data }) => client.act((app) => app.workerAnswered(data));
    workers.oncontrollerchange = () => workers.controller?.postMessage(null);
    workers.controller?.postMessage(null);
    // An installed page can go for weeks without being loaded again.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  } catch {
    // The page works as well without a copy.
  }
}
