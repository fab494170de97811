// Gamepads. Their buttons are keys to the game, and elsewhere move among the controls.

/** @import { Client } from "../client.js" */

import { wakeSound } from "../output/sound.js";
import { AFTER_PLAY_MS } from "./clicks.js";

/** A gamepad has no events, so it is asked this often while there is one. */
const POLL_MS = 4;
/** A stick counts from the first of these, and until it is back within the second. */
const [PUSHED, RELEASED] = [0.6, 0.4];
/** @type {Record<string, number>} */
const STEPS = {
  Button12: -1,
  Button13: 1,
  Button14: -1,
  Button15: 1,
  "Axis0-": -1,
  "Axis0+": 1,
  "Axis1-": -1,
  "Axis1+": 1,
};
const HAT_AXIS = 9;
/** From up, clockwise. */
const HAT = [[12], [12, 15], [15], [13, 15], [13], [13, 14], [14], [12, 14]];
/** @type {Record<string, string>} On Linux, such a pad gives its d-pad as these two axes instead. */
const PAD_AXES = {
  "Axis6-": "Button14",
  "Axis6+": "Button15",
  "Axis7-": "Button12",
  "Axis7+": "Button13",
};
const [CHOOSE, BACK, SELECT, START] = ["Button0", "Button1", "Button8", "Button9"];

/** @type {Map<number, string[]>} The codes of what is pressed, by the number of the gamepad. */
let down = new Map();
let playedAt = -Infinity;

/** @returns {Gamepad[]} */
function gamepads() {
  return Array.from(navigator.getGamepads()).filter((pad) => pad !== null);
}

/**
 * The buttons of the standard layout that a hat stands for. A pad with no standard layout gives its
 * d-pad as one axis that goes round in eight steps from -1, and rests beyond 1.
 * @param {number} value
 * @returns {string[]}
 */
function hat(value) {
  const step = (value + 1) * 3.5;
  if (Math.abs(step - Math.round(step)) > 0.1) return [];
  return (HAT[Math.round(step)] ?? []).map((number) => `Button${number}`);
}

/**
 * @param {Gamepad} pad
 * @returns {string[]} The codes of all that is pressed.
 */
function pressed({ index, buttons, axes, mapping }) {
  const isOwnLayout = mapping !== "standard";
  const ofAxis = (/** @type {number} */ value, /** @type {number} */ number) => {
    if (isOwnLayout && number === HAT_AXIS) return hat(value);
    const axis = `Axis${number}${value < 0 ? "-" : "+"}`;
    const code = (isOwnLayout && PAD_AXES[axis]) || axis;
    return Math.abs(value) > (down.get(index)?.includes(code) ? RELEASED : PUSHED) ? [code] : [];
  };
  return [
    ...buttons.flatMap(({ pressed }, number) => (pressed ? [`Button${number}`] : [])),
    ...axes.flatMap(ofAxis),
  ];
}

/**
 * @param {Client} client
 * @param {string} code
 * @param {number} gamepad
 */
function press(client, code, gamepad) {
  const { dialog, screen } = client.page ?? {};
  const game = screen?.kind === "game" ? screen : null;
  wakeSound();
  const isMove = ![START, SELECT].includes(code);
  const isForCard = game?.card?.buttons.length && !game.isWarmUp && isMove;
  const isForGame = dialog ? dialog.takesKeys : client.hasBoard() && !isForCard;
  if (isForGame) {
    if (isMove) playedAt = performance.now();
    client.act((app) => app.keyDown(code, "", false, gamepad));
  } else if (dialog || !isForCard || performance.now() - playedAt > AFTER_PLAY_MS)
    navigate(client, code);
}

/**
 * @param {Client} client
 * @param {string} code
 */
function navigate(client, code) {
  const within =
    document.querySelector("dialog[open]") ??
    document.querySelector(".card button")?.closest(".card") ??
    document;
  const all = /** @type {HTMLElement[]} */ ([
    ...within.querySelectorAll("button:not([tabindex]), select, summary, input"),
  ]);
  const controls = all.filter(
    (control) =>
      control.getClientRects().length > 0 &&
      !control.matches("details:not([open]) > :not(summary) *"),
  );
  const at = controls.findIndex((control) => control === document.activeElement);
  const [focused, step] = [controls[at], STEPS[code]];
  if (step)
    controls[(Math.max(at, step < 0 ? 0 : -1) + step + controls.length) % controls.length]?.focus();
  else if (code === BACK) client.act((app) => app.closeDialog());
  else if (code === CHOOSE && focused instanceof HTMLSelectElement) {
    focused.selectedIndex = (focused.selectedIndex + 1) % focused.length;
    focused.dispatchEvent(new Event("change"));
  } else if (code === CHOOSE || code === START) focused?.click();
}

/** @param {Client} client */
export function listenToGamepads(client) {
  let timer = 0;
  const poll = () => {
    const before = down;
    down = new Map(gamepads().map((pad) => [pad.index, pressed(pad)]));
    for (const [pad, codes] of before)
      for (const code of codes)
        if (!down.get(pad)?.includes(code)) client.act((app) => app.keyUp(code, pad));
    for (const [pad, codes] of down)
      for (const code of codes) if (!before.get(pad)?.includes(code)) press(client, code, pad);
    for (const pad of before.keys()) if (!down.has(pad)) client.act((app) => app.unplugged(pad));
  };
  const follow = () => {
    clearInterval(timer);
    poll();
    if (gamepads().length > 0) timer = setInterval(poll, POLL_MS);
  };
  addEventListener("gamepadconnected", follow);
  addEventListener("gamepaddisconnected", follow);
}
