// Keeps the workers for hints, reviews and a bot's moves, each from when it is first needed.

/** @import { Client } from "./client.js" */
import { startWorker } from "./workers.js";

/** @type {Map<number, {worker: Worker, tasks: number}>} By the module's number for each. */
const analysts = new Map();

/** @param {number} number */
function dismiss(number) {
  const analyst = analysts.get(number);
  analysts.delete(number);
  analyst?.worker.terminate();
}

/**
 * @param {Client} client
 * @param {{worker: number, waitsItsTurn: boolean, task: number[] | null}} request
 */
export function analyse(client, { worker: number, waitsItsTurn, task }) {
  if (analysts.get(number)?.tasks && !waitsItsTurn) dismiss(number);
  if (!task) return;
  const analyst = analysts.get(number) ?? { worker: startWorker("analysis-worker.js"), tasks: 0 };
  const hear = (/** @type {Uint8Array | boolean} */ answer) => {
    if (analysts.get(number) !== analyst) return;
    if (answer === true) analyst.tasks--;
    else if (answer) client.act((app) => app.analysed(number, answer));
    else {
      dismiss(number);
      client.act((app) => app.analysisFailed(number));
    }
  };
  analysts.set(number, analyst);
  analyst.tasks++;
  analyst.worker.onmessage = ({ data }) => hear(data);
  analyst.worker.onerror = () => hear(false);
  analyst.worker.postMessage(new Uint8Array(task));
}
