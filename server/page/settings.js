// The dialog for one's name, handling and keys.

import { byId, make } from "./dom.js";
import { ACTIONS, bindings, keysOf } from "./keys.js";
import { keep, recall } from "./stored.js";

/** @type {Record<string, string>} */
const LABELS = {
  das: "DAS, ms",
  arr: "ARR, ms",
  soft_drop: "Soft drop, × or instant",
  das_cut: "DAS cut, ms",
  drop_guard: "Drop guard, ms",
};

/** @returns {string | null} */
export function chosenName() {
  return recall("localStorage", "name", null);
}

/** @returns {Record<string, string>} The fields that have been changed from the server's defaults. */
export function chosenHandling() {
  return recall("localStorage", "handling", {});
}

function showBindings() {
  const rows = ACTIONS.map(([action, label]) => {
    const button = make("button", { type: "button", name: action }, keysOf(action));
    button.onclick = () => {
      button.textContent = "Press a key";
      button.onkeydown = (event) => {
        event.preventDefault();
        const bound = { ...bindings(), [event.code]: action };
        const kept = Object.entries(bound).filter(
          ([, each]) => event.code !== "Backspace" || each !== action,
        );
        if (!["Escape", "Enter", "Tab"].includes(event.code))
          keep("localStorage", "keys", Object.fromEntries(kept));
        showBindings();
      };
    };
    return make("label", {}, label, button);
  });
  byId("bindings").replaceChildren(...rows);
}

/**
 * Opens the dialog, and ends when it has closed.
 * @param {Record<string, string>} defaults The server's default handling.
 * @returns {Promise<void>}
 */
export async function editSettings(defaults) {
  const [dialog, name] = [byId("settings", HTMLDialogElement), byId("name", HTMLInputElement)];
  name.value = chosenName() ?? "";
  const inputs = Object.entries(defaults).map(([field, value]) =>
    make("input", { name: field, value: chosenHandling()[field] ?? value }),
  );
  byId("handling").replaceChildren(
    ...inputs.map((input) => make("label", {}, LABELS[input.name] ?? input.name, input)),
  );
  showBindings();
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));

  if (name.value.trim()) keep("localStorage", "name", name.value.trim());
  const changed = inputs.filter(
    (input) => input.value.trim() && input.value !== defaults[input.name],
  );
  keep(
    "localStorage",
    "handling",
    Object.fromEntries(changed.map((input) => [input.name, input.value])),
  );
}
