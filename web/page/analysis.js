// Keeps a worker for reviews and one for practice, each from when it is first needed.

/** @import { Client } from "./client.js" */
import { startWorker } from "./workers.js";

/** @type {Map<boolean, {worker: Worker, isBusy: boolean}>} By whether it is for reviews. */
const analysts = new Map();

/** @param {boolean} isReview */
function dismiss(isReview) {
  const analyst = analysts.get(isReview);
  analysts.delete(isReview);
  analyst?.worker.terminate();
}

/**
 * @param {Client} client
 * @param {boolean} isReview
 * @param {number[] | null} task It takes the place of the one in hand.
 */
export function analyse(client, isReview, task) {
  if (analysts.get(isReview)?.isBusy) dismiss(isReview);
  if (!task) return;
  const analyst = analysts.get(isReview) ?? {
    worker: startWorker("analysis-worker.js"),
    isBusy: true,
  };
  const hear = (/** @type {Uint8Array | boolean} */ answer) => {
    if (analysts.get(isReview) !== analyst) return;
    if (answer === true) analyst.isBusy = false;
    else if (answer) client.act((app) => app.analysed(isReview, answer));
    else {
      dismiss(isReview);
      client.act((app) => app.analysisFailed(isReview));
    }
  };
  analysts.set(isReview, Object.assign(analyst, { isBusy: true }));
  analyst.worker.onmessage = ({ data }) => hear(data);
  analyst.worker.onerror = () => hear(false);
  analyst.worker.postMessage(new Uint8Array(task));
}
