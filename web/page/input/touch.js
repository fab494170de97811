// Buttons for a touch screen. Each is a key that is held for as long as a finger is on it.

/** @import { Client } from "../client.js" */
/** @import { GameScreen, Labels, TouchSettings } from "../generated/module.js" */
import { byId, h, patch } from "../dom.js";
import { labelFixedParts } from "../labels.js";

export const touchScreen = matchMedia("(pointer: coarse)");

/** @type {[string, keyof Labels, {sign?: string, word?: keyof Labels}][]} Each one's binding, its name and its face. The style sheet places them. */
const BUTTONS = [
  ["hold", "hold", { word: "padHold" }],
  ["soft_drop", "softDrop", { sign: "▼" }],
  ["left", "left", { sign: "◀\ufe0e" }],
  ["right", "right", { sign: "▶\ufe0e" }],
  ["hard_drop", "hardDrop", { word: "padDrop" }],
  ["half_turn", "halfTurn", { sign: "180°" }],
  ["targeting", "padAim", { word: "padAim" }],
  ["turn_left", "turnLeft", { sign: "↺" }],
  ["turn_right", "turnRight", { sign: "↻" }],
];

/**
 * Lays out the buttons, and says whether the game takes swipes now.
 * @param {TouchSettings} settings
 * @param {GameScreen | null} game
 */
export function showTouch({ controls, isMirrored, buttonSize }, game) {
  const { classList, style } = document.body;
  const hasBoard = Boolean(game?.pads.length) && !game?.card;
  classList.toggle("swiping", touchScreen.matches && hasBoard && controls !== "buttons");
  classList.toggle("only-swipes", controls === "swipes");
  classList.toggle("mirrored", isMirrored);
  style.setProperty("--pad", `${buttonSize / 100}`);
  // A finger on the coach's words plays too, unless they have to be scrolled.
  const words = document.querySelector(".swiping .words");
  classList.toggle("long-words", words !== null && words.scrollHeight > words.clientHeight);
}

/** @param {Client} client */
export function listenToTouch(client) {
  touchScreen.onchange = () => client.act((app) => app.setTouch(touchScreen.matches));
  const buttons = BUTTONS.map(([action, label, { sign, word }]) => {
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
      { "data-action": action, "data-label": label, "data-text": word, tabindex: -1, ...events },
      sign,
    );
  });
  patch(byId("pads"), buttons);
  labelFixedParts();
}
