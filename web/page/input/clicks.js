// Ignores a tap or a click that cannot have been meant for the button that it lands on.

import { meaningSince } from "../dom.js";

/** As long as a double click may take. */
const SETTLE_MS = 500;
/** Someone who has just lost goes on tapping for a moment. */
export const AFTER_PLAY_MS = 1000;
/** In CSS pixels, between the two halves of a double tap. */
const SAME_SPOT = 12;

export function ignoreStrayClicks() {
  let playedAt = -Infinity;
  /** @type {{button: Element, event: MouseEvent} | undefined} */
  let last;
  const isSecondHalf = (/** @type {Element} */ button, /** @type {MouseEvent} */ event) =>
    last !== undefined &&
    last.button !== button &&
    event.timeStamp - last.event.timeStamp < SETTLE_MS &&
    Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < SAME_SPOT;

  addEventListener("pointerdown", ({ target, timeStamp }) => {
    if (target instanceof Element && target.closest("#pads, .swiping #game")) playedAt = timeStamp;
  });
  const check = (/** @type {MouseEvent} */ event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    // A key or a gamepad presses the button that has the focus, wherever that is.
    if (!button || event.detail === 0) return;
    const isStray =
      event.timeStamp - meaningSince(button) < SETTLE_MS ||
      (event.timeStamp - playedAt < AFTER_PLAY_MS && button.closest("#card") !== null) ||
      isSecondHalf(button, event);
    if (!isStray) return void (last = { button, event });
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, true);
}
