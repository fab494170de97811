// Sends presses and releases, by the key's place on the keyboard. The server does the repeating.

/** @import { Send } from "./types.js" */
import { recall } from "./stored.js";

/** Each action's name on the wire, what it does, and its default keys. */
export const ACTIONS = /** @type {[string, string, string[]][]} */ ([
  ["Left", "Move left", ["ArrowLeft"]],
  ["Right", "Move right", ["ArrowRight"]],
  ["Down", "Soft drop", ["ArrowDown"]],
  ["HardDrop", "Hard drop", ["Space"]],
  ["Clockwise", "Rotate clockwise", ["ArrowUp", "KeyX"]],
  ["Anticlockwise", "Rotate counter-clockwise", ["KeyZ"]],
  ["HalfTurn", "Rotate 180", ["KeyA"]],
  ["Hold", "Hold", ["KeyC", "ShiftLeft"]],
  ["LeftWall", "To left wall", ["KeyD", "Home"]],
  ["RightWall", "To right wall", ["KeyF", "End"]],
  ["Floor", "Sonic drop", ["KeyV", "PageDown"]],
]);

const CHAT_KEY = "KeyT";

/** @type {string[]} */
const seen = [];

/**
 * The small number by which the server knows a key.
 * @param {string} code
 * @returns {number}
 */
export function keyNumber(code) {
  if (!seen.includes(code)) seen.push(code);
  return seen.indexOf(code);
}

/** @returns {Record<string, string>} The action of each key that has one. */
export function bindings() {
  const defaults = Object.fromEntries(
    ACTIONS.flatMap(([action, , codes]) => codes.map((code) => [code, action])),
  );
  return recall("localStorage", "keys", defaults);
}

/**
 * @param {string} action
 * @returns {string}
 */
export function keysOf(action) {
  const codes = Object.entries(bindings()).filter(([, bound]) => bound === action);
  return codes.map(([code]) => keyName(code)).join(", ") || "none";
}

/**
 * @param {string} code
 * @returns {string}
 */
function keyName(code) {
  return code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^(.+)(Left|Right)$/, "$2$1")
    .replace(/([a-z])([A-Z\d])/g, "$1 $2");
}

/** @returns {string} The keys that a new player needs. */
export function hints() {
  return ACTIONS.slice(0, 8)
    .map(([action, label]) => `${label}: ${keysOf(action)}`)
    .concat(bindings()[CHAT_KEY] ? [] : ["Chat: T"])
    .join(" · ");
}

/**
 * @param {Send} send
 * @param {() => boolean} isPlaying
 * @param {() => void} onEnter
 * @param {() => void} onChat
 */
export function listenToKeys(send, isPlaying, onEnter, onChat) {
  addEventListener("keydown", (event) => {
    if (
      event.target instanceof HTMLInputElement ||
      document.querySelector("dialog[open]") ||
      event.metaKey
    )
      return;
    const [bound, onControl] = [
      bindings(),
      event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement,
    ];
    if (event.key === "Enter" && !event.repeat && !onControl) onEnter();
    const isShortcut = event.ctrlKey && !bound.ControlLeft && !bound.ControlRight;
    if (event.code === CHAT_KEY && !bound[CHAT_KEY] && !event.ctrlKey && !event.altKey) {
      event.preventDefault();
      onChat();
    }
    if (!bound[event.code] || !isPlaying() || isShortcut) return;
    event.preventDefault();
    if (!event.repeat)
      send({ type: "press", key: keyNumber(event.code), action: bound[event.code] });
  });
  addEventListener("keyup", (event) => {
    if (seen.includes(event.code)) send({ type: "release", key: keyNumber(event.code) });
  });
  addEventListener("blur", () => send({ type: "blur" }));
}
