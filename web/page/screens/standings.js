// A table of standings, of entrants or of tonight's wins.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { Table, TableRow } from "../generated/module.js" */
import { h } from "../dom.js";
import { toned } from "./parts.js";

/**
 * @param {Client | null} client Without one, nobody can be picked.
 * @param {Table} table
 * @returns {View}
 */
export function standings(client, { title, columns, rows, caption }) {
  const row = (/** @type {TableRow} */ { place, name, note, values }) => {
    const onclick = client && (() => client.act((app) => app.pickEntrant(name.text)));
    const who = [toned(name, "span"), note && h("i", {}, ` ${note}`)];
    return h(
      "tr",
      { key: name.text, class: name.highlighted && "own" },
      h("td", { class: "dim" }, place),
      h("th", { scope: "row" }, onclick ? h("button", { onclick }, who) : who),
      values.map((value) => h("td", {}, value)),
    );
  };
  const head = columns.map((name) => h("th", { scope: "col" }, name));
  return h(
    "section",
    { class: "standings", "--rows": rows.length },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { colspan: 2 }, h("h2", {}, title)), head)),
      h("tbody", {}, rows.map(row)),
    ),
    h("p", { class: "dim" }, caption),
  );
}
