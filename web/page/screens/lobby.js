// The first screen: ways to play, the rooms, and the records.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { List, ListRow, LobbyScreen, SoloTile } from "../generated/module.js" */
import { h } from "../dom.js";
import { control } from "./fields.js";
import { button, buttons } from "./parts.js";

const dates = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Client} client
 * @param {LobbyScreen} screen
 * @returns {(View | false)[]}
 */
export function lobby(client, screen) {
  return [
    h(
      "section",
      { class: "hero" },
      h("h2", {}, screen.greeting),
      h("p", { class: "dim" }, screen.population),
      h(
        "div",
        { class: "ways" },
        button(client, screen.play),
        h("div", { class: "joined" }, button(client, screen.bot), control(client, screen.botLevel)),
        button(client, screen.battle),
      ),
      h("small", { class: "level" }, `Level ${screen.botLevel.value}: ${screen.botLevel.aside}`),
      buttons(client, screen.others),
      h("div", { class: "lesson" }, button(client, screen.lesson)),
    ),
    screen.tournaments.rows.length > 0 && list(client, screen.tournaments, "whole"),
    list(client, screen.rooms, "whole"),
    h(
      "section",
      { class: "whole" },
      h("h2", {}, "Solo"),
      h(
        "div",
        { class: "tiles" },
        screen.solo.map((each) => tile(client, each)),
      ),
    ),
    ...screen.records.map((each) => list(client, each, "")),
  ];
}

/**
 * @param {Client} client
 * @param {SoloTile} tile
 * @returns {View}
 */
function tile(client, { button: start, goal, best }) {
  const children = [
    h("strong", {}, start.label),
    h("span", { class: "best" }, best && `Best ${best}`),
    h("small", {}, goal),
  ];
  return { ...button(client, start), children };
}

/**
 * @param {Client} client
 * @param {List} list
 * @param {string} className
 * @returns {View}
 */
function list(client, { title, rows, empty, more }, className) {
  return h(
    "section",
    { class: className },
    h("h2", {}, title),
    empty && h("p", { class: "empty" }, empty),
    h(
      "ul",
      { class: "rows" },
      rows.map((each) => row(client, each)),
    ),
    more && button(client, more),
  );
}

/**
 * @param {Client} client
 * @param {ListRow} row
 * @returns {View}
 */
function row(client, { key, label, details, time, figure, buttons: actions }) {
  // A date that JavaScript cannot hold would throw.
  const when = time !== null && time < 8e12 ? [dates.format(time * 1000)] : [];
  return h(
    "li",
    { key },
    h("div", { class: "grow" }, label, h("small", {}, [...details, ...when].join(" · "))),
    figure && h("b", {}, figure),
    actions.map((each, place) => button(client, each, `action ${place}`)),
  );
}
