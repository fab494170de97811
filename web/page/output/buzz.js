// A phone's buzz. Safari has none.

/** @import { BoardCue } from "../generated/module.js" */

/** @param {number | number[]} pattern Milliseconds on, and off. */
export function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** @param {BoardCue} cue From the person's own board. */
export function buzzFor(cue) {
  if (cue.kind === "lock" && cue.dropped > 0) buzz(8);
  else if (cue.kind === "clear") buzz(cue.isDifficult ? [25, 25, 40] : 18);
  else if (cue.kind === "garbage") buzz(Math.min(30 + 12 * cue.rows, 120));
  else if (cue.kind === "topOut") buzz(250);
}
