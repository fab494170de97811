// The small dialog that asks one thing.

import { byId, dropFocus, make } from "./dom.js";

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {string} yes
 * @property {string} [no]
 * @property {string} [warning]
 * @property {Partial<HTMLInputElement>} [field] What to type in. With none, Enter says no.
 */

const dialog = byId("question", HTMLDialogElement);

/**
 * Puts a question in place of any other. One that is already open keeps what has been typed.
 * @param {Question} question
 * @param {(answer: string | null) => void} hear Is given what was typed, or null for a no.
 */
export function ask({ text, yes, no = "Cancel", warning = "", field }, hear) {
  if (dialog.open && byId("asked").textContent === text) return;
  const input = make("input", { id: "answer", ...field, hidden: !field });
  byId("answer").replaceWith(input);
  for (const [id, words] of Object.entries({ asked: text, warning, yes, no }))
    byId(id).textContent = words;
  const answer = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    dropFocus();
    hear(event.type === "submit" ? input.value.trim() : null);
  };
  byId("reply").onsubmit = byId("no").onclick = dialog.oncancel = answer;
  [byId("yes").className, byId("no").className] = field ? ["primary", ""] : ["", "primary"];
  dialog.showModal();
  (field ? input : byId("no")).focus();
}

/** Takes the question away unanswered. */
export function dismiss() {
  dialog.close();
}
