// The words that the scripts need, in the language in use. All others come in the views.

/** @import { Labels } from "./generated/module.js" */
import { useWords } from "./generated/module.js";

/** @type {Labels} */
export let labels;
/** Only the language that was last asked for is used. */
let wanted = "";

/** @param {string} code */
export async function loadLanguage(code) {
  wanted = code;
  const response = await fetch(new URL(`words/${code}.txt`, import.meta.url));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const file = await response.text();
  if (wanted !== code) return;
  labels = JSON.parse(useWords(file));
  document.documentElement.lang = code;
  labelFixedParts();
}

/** The parts that no view describes name their words in `data-label`, `data-text` and `data-placeholder`. */
export function labelFixedParts() {
  for (const element of document.body.querySelectorAll("*")) {
    if (!(element instanceof HTMLElement)) continue;
    const { label, text, placeholder } = element.dataset;
    if (label) element.setAttribute("aria-label", Reflect.get(labels, label));
    if (text) element.textContent = Reflect.get(labels, text);
    if (placeholder) element.setAttribute("placeholder", Reflect.get(labels, placeholder));
  }
}
