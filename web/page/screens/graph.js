// How a figure has changed from match to match.

/** @import { View } from "../dom.js" */
/** @import { Graph } from "../generated/module.js" */
import { h } from "../dom.js";

/**
 * @param {Graph} graph
 * @param {string} locale
 * @returns {View}
 */
export function graph({ title, values, low, high, times }, locale) {
  // One value alone is drawn as a level line.
  const points = values.length > 1 ? values : [...values, ...values];
  const width = points.length - 1;
  const line = `M${points.map((value, x) => `${x} ${-value}`).join("L")}`;
  const date = (/** @type {number} */ time) =>
    h("small", {}, new Date(time * 1000).toLocaleDateString(locale, { dateStyle: "medium" }));
  return h(
    "figure",
    {},
    h("figcaption", {}, title),
    h("div", { class: "scale" }, h("small", {}, high), h("small", {}, low)),
    h(
      "svg",
      {
        viewBox: `0 -104 ${width} 108`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `${title}: ${low} – ${high}`,
      },
      h("path", { class: "area", d: `${line}V4H0z` }),
      h("path", { d: line }),
    ),
    h("div", { class: "axis" }, times.map(date)),
  );
}
