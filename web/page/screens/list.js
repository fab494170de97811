// Any list: the lobby, the records, the solo games and the replays.

/** @import { Client } from "../client.js" */
/** @import { Child, View } from "../dom.js" */
/** @import { Button, ListRow, ListView } from "../generated/module.js" */
import { h } from "../dom.js";
import { labels } from "../labels.js";
import { figures } from "./charts.js";
import { control, labelled } from "./fields.js";
import { graph } from "./graph.js";
import { button, choice, link, toned } from "./parts.js";

/**
 * @param {Client} client
 * @param {ListView} view
 * @returns {Child[]}
 */
export function list(client, view) {
  const { title, aside, intro, tabs, stats, graphs, rows, empty, more, field, notes } = view;
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;
  const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  const item = (/** @type {ListRow} */ each) =>
    each.isAction && each.buttons[0]
      ? tile(client, each, each.buttons[0])
      : row(client, each, dates);
  return [
    h("header", {}, h("h2", {}, title), aside && h("p", { class: "dim" }, aside)),
    intro && h("p", {}, intro),
    tabs.length > 0 && h("nav", { "aria-label": labels.lobby }, choice(client, tabs)),
    stats.length > 0 && figures(stats),
    graphs.length > 0 &&
      h(
        "div",
        { class: "graphs" },
        graphs.map((each) => graph(each, locale)),
      ),
    empty && h("p", { class: "empty" }, empty),
    h("ul", { class: "rows" }, rows.map(item)),
    more && button(client, more),
    field && labelled(client, field),
    ...notes.map((line) => toned(line)),
  ];
}

/**
 * A row that is all one button.
 * @param {Client} client
 * @param {ListRow} row
 * @param {Button} action
 * @returns {View}
 */
function tile(client, { key, label, details, figure, help, field }, action) {
  const children = [
    h("strong", {}, label),
    h("span", { class: "best" }, [...details, figure].filter(Boolean).join(" · ")),
    h("small", {}, help?.text),
  ];
  return h(
    "li",
    { key, class: action.isPrimary ? "tile main" : "tile" },
    { ...button(client, { ...action, description: null }), children },
    field && h("div", { class: "setting" }, control(client, field), h("small", {}, field.help)),
  );
}

/**
 * @param {Client} client
 * @param {ListRow} view
 * @param {Intl.DateTimeFormat} dates
 * @returns {View}
 */
function row(client, view, dates) {
  const { key, label, details, time, figure, help, field, isLink, isOwn, buttons } = view;
  const [opens, actions] = isLink ? [buttons[0], buttons.slice(1)] : [undefined, buttons];
  // A date that JavaScript cannot hold would throw.
  const when = time !== null && time < 8e12 ? [dates.format(time * 1000)] : [];
  return h(
    "li",
    { key, class: isOwn && "own" },
    h(
      "div",
      { class: opens ? "grow linked" : "grow" },
      opens ? link(client, { ...opens, label }) : label,
      h("small", {}, [...details, ...when].join(" · ")),
      help && toned(help, "small"),
    ),
    field && control(client, field),
    figure && h("b", {}, figure),
    actions.map((each, place) => button(client, each, `action ${place}`)),
  );
}
