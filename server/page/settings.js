// The dialog for one's name, handling and keys.

/** @import { Field } from "./types.js" */
import { byId, make } from "./dom.js";
import { ACTIONS, bindings, keysOf } from "./keys.js";
import { keep, recall } from "./stored.js";

/** @type {Record<string, string>} */
const LABELS = {
  das: "DAS, ms",
  arr: "ARR, ms",
  soft_drop: "SDF, ×",
  das_cut: "DCD, ms",
  drop_guard: "Drop guard, ms",
};

/** @type {Partial<HTMLInputElement>} */
export const NAME_FIELD = {
  maxLength: 16,
  required: true,
  pattern: ".*\\S.*",
  title: "A name needs more than spaces.",
  autocomplete: "username",
};

/** @returns {string | null} */
export function chosenName() {
  return recall("localStorage", "name", null);
}

/** @param {string} name */
export function chooseName(name) {
  keep("localStorage", "name", name);
}

/** @returns {Record<string, string>} The fields that have been changed from the server's defaults. */
export function chosenHandling() {
  return recall("localStorage", "handling", {});
}

/** @param {Record<string, string> | null} keys None for the defaults. */
function bind(keys) {
  keep("localStorage", "keys", keys);
  showBindings();
}

function showBindings() {
  const rows = ACTIONS.map(([action, label]) => {
    const button = make("button", { type: "button", name: action }, keysOf(action));
    button.onclick = () => {
      button.textContent = "Press a key";
      button.onkeydown = (event) => {
        event.preventDefault();
        if (["Escape", "Enter", "Tab"].includes(event.code)) return showBindings();
        const bound = Object.entries({ ...bindings(), [event.code]: action });
        const kept = bound.filter(([, each]) => event.code !== "Backspace" || each !== action);
        bind(Object.fromEntries(kept));
      };
    };
    return make("label", {}, label, button);
  });
  byId("bindings").replaceChildren(...rows);
}

/**
 * A control that takes only what the server would.
 * @param {Field} field
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function control({ name, standard, min, max, beyond }) {
  const value = chosenHandling()[name] ?? standard;
  if (beyond === null)
    return make("input", {
      type: "number",
      name,
      min: `${min}`,
      max: `${max}`,
      value,
      placeholder: standard,
    });
  const values = [...Array.from({ length: max - min + 1 }, (_, step) => `${min + step}`), beyond];
  const options = values.map((each) => make("option", { selected: each === value }, each));
  return make("select", { name }, ...options);
}

/**
 * Opens the dialog, and ends when it has closed. Esc keeps the changes that are valid.
 * @param {Field[]} fields
 * @param {boolean} mayRename
 * @returns {Promise<void>}
 */
export async function editSettings(fields, mayRename) {
  const [dialog, name] = [byId("settings", HTMLDialogElement), byId("name", HTMLInputElement)];
  const value = chosenName() ?? "";
  Object.assign(name, NAME_FIELD, { value, required: value !== "", disabled: !mayRename });
  byId("name-kept").hidden = mayRename;
  const controls = fields.map((field) => ({ field, input: control(field) }));
  byId("handling").replaceChildren(
    ...controls.map(({ input }) => make("label", {}, LABELS[input.name] ?? input.name, input)),
  );
  byId("default-keys").onclick = () => bind(null);
  showBindings();
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));

  if (name.value.trim()) chooseName(name.value.trim());
  const handling = chosenHandling();
  for (const { field, input } of controls.filter(({ input }) => input.validity.valid)) {
    // A number field also takes the likes of 1e2.
    const text = input.value && input.type === "number" ? `${Number(input.value)}` : input.value;
    if (text && text !== field.standard) handling[field.name] = text;
    else delete handling[field.name];
  }
  keep("localStorage", "handling", handling);
}
