// Buttons for a touch screen. Each is a key that is held for as long as a finger is on it.

/** @import { Client } from "../client.js" */
import { byId, h, patch } from "../dom.js";

export const touchScreen = matchMedia("(pointer: coarse)");

/** @type {[string, string, string][]} Each one's binding, its name and its face. The style sheet places them. */
const BUTTONS = [
  ["hold", "Hold", "Hold"],
  ["soft_drop", "Soft drop", "▼"],
  ["left", "Move left", "◀\ufe0e"],
  ["right", "Move right", "▶\ufe0e"],
  ["hard_drop", "Hard drop", "Drop"],
  ["half_turn", "Rotate 180", "180°"],
  ["targeting", "Targeting mode", "Aim"],
  ["turn_left", "Rotate counter-clockwise", "↺"],
  ["turn_right", "Rotate clockwise", "↻"],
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
      client.act((app) => app.touch(action, isDown), timeStamp);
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
