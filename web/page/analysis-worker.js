// A worker for hints, reviews or a bot's moves. Its module posts the answers, and this posts how each task ended.

import init, { run } from "./generated/analysis.js";

const ready = init();

onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data: task }) =>
  ready
    .then(() => run(task))
    .then(
      () => postMessage(true),
      () => postMessage(false),
    );
