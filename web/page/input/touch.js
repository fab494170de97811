// Buttons for a touch screen. Each is a key that is held for as long as a finger is on it.

/** @import { Client } from "../client.js" */
import { byId, h, patch } from "../dom.js";

export const touchScreen = matchMedia("(pointer: coarse)");

/** @type {[string, string, string][]} Each one's action, its name and its face. The style sheet places them. */
const BUTTONS = [
  ["Hold", "Hold", "Hold"],
  ["Down", "Soft drop", "▼"],
  ["Left", "Move left", "◀\ufe0e"],
  ["Right", "Move right", "▶\ufe0e"],
  ["HardDrop", "Hard drop", "Drop"],
  ["HalfTurn", "Rotate 180", "180°"],
  ["Targeting", "Targeting mode", "Aim"],
  ["Anticlockwise", "Rotate counter-clockwise", "↺"],
  ["Clockwise", "Rotate clockwise", "↻"],
];

/** @param {Client} client */
export function listenToTouch(client) {
  touchScreen.onchange = () => client.act((app) => app.setTouch(touchScreen.matches));
  const buttons = BUTTONS.map(([action, label, face]) => {
    const follow = (/** @type {PointerEvent & {target: HTMLElement}} */ event) => {
      const { type, target, timeStamp } = event;
      const isDown = target.classList.toggle("down", type === "pointerdown");
      event.preventDefault();
      if (isDown) target.setPointerCapture(event.pointerId);
      client.act(
        (app) =>
          isDown
            ? app.keyDown(timeStamp, `Touch${action}`, "", false)
            : app.keyUp(timeStamp, `Touch${action}`),
        timeStamp,
      );
    };
    const events = {
      onpointerdown: follow,
      onpointerup: follow,
      onpointercancel: follow,
      oncontextmenu: () => false,
    };
    return h(
      "button",
      { "data-action": action, "aria-label": label, tabindex: -1, ...events },
      face,
    );
  });
  patch(byId("pads"), buttons);
}
