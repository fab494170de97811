// A table of standings, of entrants or of tonight's wins.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { Table, TableRow } from "../generated/module.js" */
import { h } from "../dom.js";
import { toned } from "./parts.js";

/**
 * @param {Client} client
 * @param {Table} table
 * @param {boolean} canPick
 * @returns {View}
 */
export function standings(client, { title, columns, rows, caption }, canPick) {
  const row = (/** @type {TableRow} */ { place, name, note, values }) => {
    const onclick = () => client.act((app) => app.pickEntrant(name.text));
    return h(
      "li",
      { key: name.text, class: name.highlighted && "own" },
      h("span", { class: "dim" }, place),
      h(
        canPick ? "button" : "div",
        { onclick: canPick ? onclick : null },
        toned(name, "span"),
        note && h("i", {}, ` ${note}`),
      ),
      values.map((value) => h("span", {}, value)),
    );
  };
  return h(
    "section",
    { class: "standings", "data-columns": columns.length },
    h(
      "header",
      {},
      h("h2", {}, title),
      columns.map((name) => h("span", {}, name)),
    ),
    h("ul", {}, rows.map(row)),
    h("p", { class: "dim" }, caption),
  );
}
