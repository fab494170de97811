// The panel beside the boards of practice and of a review.

/** @import { Client } from "../client.js" */
/** @import { Child, View } from "../dom.js" */
/** @import { Coach, Pick } from "../generated/module.js" */
import { byId, h, patch } from "../dom.js";
import { labels } from "../labels.js";
import { columns } from "./charts.js";
import { button, keyList, toned, withKey } from "./parts.js";

/**
 * @param {Client} client
 * @param {Coach | null} coach
 */
export function showCoach(client, coach) {
  const panel = byId("coach");
  const chosen = () => panel.querySelector(".mistakes [aria-current]");
  const before = chosen();
  document.body.classList.toggle("editing", Boolean(coach?.isEditing));
  patch(panel, coach ? parts(client, coach) : []);
  // On a small screen the list has no scroll of its own, and the words would go out of view.
  const list = chosen()?.parentElement;
  if (chosen() !== before && list && list.scrollHeight > list.clientHeight)
    chosen()?.scrollIntoView({ block: "nearest" });
  for (const pad of byId("pads").children)
    pad.classList.toggle(
      "pointed",
      coach?.pads.includes(pad.getAttribute("data-action") ?? "") === true,
    );
}

/**
 * @param {Client} client
 * @param {Coach} coach
 * @returns {Child[]}
 */
function parts(client, { players, chart, lines, progress, keys, tools, brushes, mistakes }) {
  return [
    picks(client, "players", players),
    chart && columns(chart),
    h(
      "div",
      { class: "words", tabindex: 0 },
      h(
        "div",
        { role: "status" },
        lines.map((line) => toned(line)),
      ),
      progress !== null &&
        h("progress", { max: 100, value: progress, "aria-label": labels.review }),
      keyList(keys),
    ),
    h(
      "div",
      { class: "tools" },
      picks(client, "brushes", brushes),
      tools.map((each) => withKey(button(client, each), each.key)),
    ),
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
    const { props } = button(client, { id, label: label.text }, `${place}`);
    return h(
      "button",
      { ...props, "aria-current": label.highlighted && "true" },
      toned(label, "span"),
      aside && h("small", {}, aside),
    );
  };
  return all.length > 0 && h("div", { class: `picks ${name}` }, all.map(pick));
}
