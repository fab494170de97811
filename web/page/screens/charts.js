// Charts over time, and each player's stats with the charts of their stack and their attack.

/** @import { View } from "../dom.js" */
/** @import { Chart, Charts, PlayerCharts, Stat } from "../generated/module.js" */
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
function player(
  { length, rounds, maxHeight, maxAttack, heightTitle, attackTitle },
  { name, stats, heights, attacks },
) {
  return h(
    "section",
    {},
    h("h3", {}, name),
    figures(stats),
    chart("stack", heightTitle, heights, maxHeight, rounds),
    chart("attack", attackTitle, attacks, maxAttack, rounds),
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
  const marks = rounds.slice(1).map((start) => start * values.length);
  return columns({ title, values, min: 0, max, marker: null }, className, marks);
}

/**
 * @param {Chart} chart
 * @param {string} [className]
 * @param {number[]} [marks] Where upright lines go, counted in values.
 * @returns {View}
 */
export function columns(
  { title, values, min, max, marker },
  className = "",
  marks = marker === null ? [] : [marker + 0.5],
) {
  const area = (/** @type {(value: number) => number} */ clamp) =>
    `M0 0${values.map((value) => `V${-clamp(value)}h1`).join("")}V0z`;
  return h(
    "figure",
    { class: `chart ${className}` },
    h("figcaption", {}, title),
    h(
      "svg",
      {
        viewBox: `0 ${-max} ${values.length} ${max - min}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": title,
      },
      h("path", { d: area((value) => Math.max(0, Math.min(value, max))) }),
      min < 0 && h("path", { class: "below", d: area((value) => Math.min(0, value)) }),
      h("path", { class: "rounds", d: marks.map((x) => `M${x} ${-max}V${-min}`).join("") }),
    ),
  );
}

/**
 * @param {Stat[]} stats
 * @returns {View}
 */
export function figures(stats) {
  const each = stats.map(({ label, value }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value)),
  );
  return h("dl", {}, each);
}
