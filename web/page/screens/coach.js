// The panel beside the boards of practice and of a review.

/** @import { Client } from "../client.js" */
/** @import { Child, View } from "../dom.js" */
/** @import { Coach, Pick } from "../generated/module.js" */
import { h } from "../dom.js";
import { columns } from "./charts.js";
import { button, keyList, toned } from "./parts.js";

/**
 * @param {Client} client
 * @param {Coach} coach
 * @returns {Child[]}
 */
export function coachPanel(client, { players, chart, lines, progress, keys, tools, mistakes }) {
  return [
    picks(client, "players", players),
    chart && columns(chart),
    h(
      "div",
      { class: "words", role: "status" },
      lines.map((line) => toned(line)),
    ),
    progress !== null && h("progress", { max: 100, value: progress, "aria-label": "The review" }),
    keyList(keys),
    picks(client, "tools", tools),
    picks(client, "mistakes", mistakes),
  ];
}

/**
 * @param {Client} client
 * @param {string} name
 * @param {Pick[]} all
 * @returns {View | false}
 */
function picks(client, name, all) {
  const pick = (/** @type {Pick} */ { id, label, aside }, /** @type {number} */ place) => {
    const { props } = button(
      client,
      { id, label: label.text, description: null, isPrimary: false },
      `${place}`,
    );
    const state = {
      "aria-label": label.text,
      "aria-description": aside,
      "aria-current": label.highlighted && "true",
    };
    return h(
      "button",
      { ...props, ...state },
      toned(label, "span"),
      aside && h("small", {}, aside),
    );
  };
  return all.length > 0 && h("div", { class: `picks ${name}` }, all.map(pick));
}
