// Any list.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { ListRow, ListView } from "../generated/module.js" */
import { h } from "../dom.js";
import { control, labelled } from "./fields.js";
import { button, toned } from "./parts.js";

const dates = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Client} client
 * @param {ListView} list
 * @param {string} className
 * @returns {View}
 */
export function list(client, { title, intro, rows, empty, more, field, notes }, className) {
  return h(
    "section",
    { class: className },
    h("h2", {}, title),
    intro && h("p", {}, intro),
    empty && h("p", { class: "empty" }, empty),
    h(
      "ul",
      { class: "rows" },
      rows.map((each) => row(client, each)),
    ),
    more && button(client, more),
    field && labelled(client, field),
    notes.map((line) => toned(line)),
  );
}

/**
 * @param {Client} client
 * @param {ListRow} row
 * @returns {View}
 */
function row(client, { key, label, details, time, figure, help, field, buttons: actions }) {
  // A date that JavaScript cannot hold would throw.
  const when = time !== null && time < 8e12 ? [dates.format(time * 1000)] : [];
  return h(
    "li",
    { key },
    h(
      "div",
      { class: "grow" },
      label,
      h("small", {}, [...details, ...when].join(" · ")),
      help && toned(help, "small"),
    ),
    field && control(client, field),
    figure && h("b", {}, figure),
    actions.map((each, place) => button(client, each, `action ${place}`)),
  );
}
