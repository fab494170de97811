// Each player's stats, with their stack's height and their attack over time.

/** @import { View } from "../dom.js" */
/** @import { Charts, PlayerCharts } from "../generated/module.js" */
import { h } from "../dom.js";

/**
 * @param {Charts} charts
 * @returns {View}
 */
export function charts(charts) {
  return h(
    "div",
    { class: "charts" },
    charts.players.map((each) => player(charts, each)),
  );
}

/**
 * @param {Charts} charts
 * @param {PlayerCharts} player
 * @returns {View}
 */
function player({ length, rounds, maxHeight, maxAttack }, { name, stats, heights, attacks }) {
  return h(
    "section",
    {},
    h("h3", {}, name),
    h(
      "dl",
      {},
      stats.map(({ label, value }) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    ),
    chart("stack", `Stack height, of ${maxHeight} rows`, heights, maxHeight, rounds),
    chart("attack", `Lines sent, up to ${maxAttack}`, attacks, maxAttack, rounds),
    h("div", { class: "axis" }, h("small", {}, "0:00"), h("small", {}, length)),
  );
}

/**
 * @param {string} className
 * @param {string} title
 * @param {number[]} values
 * @param {number} max
 * @param {number[]} rounds Where each starts, from 0 to 1.
 * @returns {View}
 */
function chart(className, title, values, max, rounds) {
  const steps = values.map((value) => `V${max - Math.min(value, max)}h1`).join("");
  const marks = rounds
    .slice(1)
    .map((start) => `M${start * values.length} 0V${max}`)
    .join("");
  const label = `${title}: at most ${Math.max(0, ...values)}`;
  return h(
    "figure",
    { class: className },
    h("figcaption", {}, title),
    h(
      "svg",
      {
        viewBox: `0 0 ${values.length} ${max}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": label,
      },
      h("path", { d: `M0 ${max}${steps}V${max}z` }),
      h("path", { class: "rounds", d: marks }),
    ),
  );
}
