// Gamepads. Their buttons are keys to the game, and elsewhere move among the controls.

/** @import { Client } from "../client.js" */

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
const [CHOOSE, BACK, SELECT, START] = ["Button0", "Button1", "Button8", "Button9"];

/** @type {Set<string>} */
let down = new Set();

/** @returns {Gamepad[]} */
function gamepads() {
  return navigator.getGamepads().filter((pad) => pad !== null);
}

/** @returns {Set<string>} The codes of all that is pressed. */
function read() {
  const codes = gamepads().flatMap(({ buttons, axes }) => [
    ...buttons.flatMap(({ pressed }, number) => (pressed ? [`Button${number}`] : [])),
    ...axes.flatMap((value, number) => {
      const code = `Axis${number}${value < 0 ? "-" : "+"}`;
      return Math.abs(value) > (down.has(code) ? RELEASED : PUSHED) ? [code] : [];
    }),
  ]);
  return new Set(codes);
}

/**
 * @param {Client} client
 * @param {string} code
 */
function press(client, code) {
  const { dialog, screen } = client.page ?? {};
  const game = screen?.kind === "game" ? screen : null;
  const key = (/** @type {string} */ code) =>
    client.act((app) => app.keyDown(performance.now(), code, "", false));
  if (dialog ? !dialog.isListening : !game?.hasPads) navigate(client, code);
  else if (!dialog && game?.card?.buttons.length && ![START, SELECT].includes(code))
    navigate(client, code);
  else key(!dialog && game?.room && code === SELECT ? "Escape" : code);
}

/**
 * @param {Client} client
 * @param {string} code
 */
function navigate(client, code) {
  const within =
    document.querySelector("dialog[open]") ??
    document.querySelector(".card:has(button)") ??
    document;
  const all = /** @type {HTMLElement[]} */ ([
    ...within.querySelectorAll("button:not([tabindex]), select, summary, input"),
  ]);
  const controls = all.filter((control) => control.checkVisibility());
  const at = controls.findIndex((control) => control === document.activeElement);
  const [focused, step] = [controls[at], STEPS[code]];
  if (step) controls.at((Math.max(at, step < 0 ? 0 : -1) + step) % controls.length)?.focus();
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
    down = read();
    for (const code of before)
      if (!down.has(code)) client.act((app) => app.keyUp(performance.now(), code));
    for (const code of down) if (!before.has(code)) press(client, code);
  };
  const follow = () => {
    clearInterval(timer);
    poll();
    if (gamepads().length > 0) timer = setInterval(poll, POLL_MS);
  };
  addEventListener("gamepadconnected", follow);
  addEventListener("gamepaddisconnected", follow);
}
