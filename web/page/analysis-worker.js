// A worker for hints, reviews or a bot's moves. Its module posts the answers, and this posts how each task ended.

import init, { run } from "./generated/analysis.js";

// A browser with no vector instructions refuses the quicker module.
const simd = new URL("generated/analysis_simd.wasm", import.meta.url);
const ready = init({ module_or_path: simd }).catch(() => init());

onmessage = (/** @type {MessageEvent<Uint8Array>} */ { data: task }) =>
  ready
    .then(() => run(task))
    .then(
      () => postMessage(true),
      () => postMessage(false),
    );
