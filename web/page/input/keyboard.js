// Decides whether a key is for a control on the page or for the game.

/** @import { Client } from "../client.js" */
import { dropFocus } from "../dom.js";

/** @type {Set<string>} Keys that went down for the game. Space would press a button as it came up. */
const taken = new Set();

/**
 * Text stays in its field. In a running game, a key that could not be meant for the text leaves it.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} field
 * @returns {boolean}
 */
function leavesField({ code }, field) {
  return (
    field.value
      ? ["ArrowUp", "ArrowDown"]
      : ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space"]
  ).includes(code);
}

/**
 * @param {Client} client
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForGame(client, event) {
  const { target, code, metaKey, ctrlKey, altKey, isComposing } = event;
  const { dialog, isLive = false } = client.page ?? {};
  if (dialog) return dialog.takesKeys;
  const plays = (/** @type {string} */ modifier) =>
    client.isBound(`${modifier}Left`) || client.isBound(`${modifier}Right`);
  if (metaKey || (ctrlKey && !plays("Control")) || (altKey && !plays("Alt"))) return false;
  if (target instanceof HTMLInputElement && target.type === "text") {
    if (code === "Escape" && !isComposing) dropFocus();
    return isLive && leavesField(event, target);
  }
  if (target instanceof HTMLSelectElement) return false;
  if (target instanceof Element && target.id === "log") return isLive;
  const isOnButton = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
  return isLive || !(isOnButton && ["Enter", "NumpadEnter", "Space"].includes(code));
}

/** @param {Client} client */
export function listenToKeys(client) {
  addEventListener("keydown", (event) => {
    const { code, key, repeat, timeStamp, target } = event;
    // A browser fills in a form with events that have no key.
    if (key === undefined) return;
    const isBare = !(event.shiftKey || event.ctrlKey || event.altKey || event.metaKey);
    const plays = isForGame(client, event);
    const isUsed = client.act((app) => {
      if (isBare) app.learnKey(code, key);
      return plays && app.keyDown(code, key, repeat);
    }, timeStamp);
    if (!isUsed) return;
    event.preventDefault();
    taken.add(code);
    // Shift may be on its way to Tab.
    const hasBoard = client.hasBoard() && !client.page?.dialog;
    if (hasBoard && target === document.activeElement && key !== "Shift") dropFocus();
  });
  addEventListener("keyup", (event) => {
    // On a Mac, no key's release is reported while Command is down.
    if (event.key === "Meta")
      taken.forEach((code) => client.act((app) => app.keyUp(code), event.timeStamp));
    if (!taken.delete(event.code)) return;
    event.preventDefault();
    client.act((app) => app.keyUp(event.code), event.timeStamp);
  });
  addEventListener("blur", () => client.act((app) => app.loseFocus()));

  // Only a secure context is told the layout. Elsewhere it is learnt as keys are pressed.
  Reflect.get(navigator, "keyboard")
    ?.getLayoutMap()
    .then((/** @type {Map<string, string>} */ layout) =>
      client.act((app) => layout.forEach((typed, code) => app.learnKey(code, typed))),
    );
}
