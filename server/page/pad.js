// Buttons for a touch screen. Each is a key to the server, held for as long as a finger is on it.

/** @import { Send } from "./types.js" */
import { byId, make } from "./dom.js";
import { ACTIONS, keyNumber } from "./keys.js";

/** What is under each thumb, row by row. The style sheet shows them in a match. */
const PADS = {
  "left-pad": { Hold: "Hold", Down: "▼", Left: "◀\ufe0e", Right: "▶\ufe0e" },
  "right-pad": { HalfTurn: "180°", HardDrop: "Drop", Anticlockwise: "↺", Clockwise: "↻" },
};

/** @returns {boolean} */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * @param {string} action
 * @param {string} face
 * @param {Send} send
 * @returns {HTMLElement}
 */
function button(action, face, send) {
  const key = keyNumber(`Pad${action}`);
  const ariaLabel = ACTIONS.find(([each]) => each === action)?.[1] ?? action;
  const element = make("button", { ariaLabel, tabIndex: -1 }, face);
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    element.classList.add("primary");
    send({ type: "press", key, action });
  };
  element.onpointerup = element.onpointercancel = () => {
    element.classList.remove("primary");
    send({ type: "release", key });
  };
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

/** @param {Send} send */
export function buildPads(send) {
  for (const [id, faces] of Object.entries(PADS))
    byId(id).append(...Object.entries(faces).map(([action, face]) => button(action, face, send)));
}
