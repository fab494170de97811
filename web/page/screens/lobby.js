// The first screen: ways to play, the rooms, and the records.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { ListRow, LobbyView } from "../generated/module.js" */
import { h } from "../dom.js";
import { control } from "./fields.js";
import { list } from "./list.js";
import { button, buttons } from "./parts.js";

/**
 * @param {Client} client
 * @param {LobbyView} screen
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
      h("small", { class: "level" }, `Level ${screen.botLevel.value}: ${screen.botLevel.help}`),
      buttons(client, screen.others),
      h("div", { class: "lesson" }, button(client, screen.lesson)),
    ),
    screen.tournaments.rows.length > 0 && list(client, screen.tournaments, "whole"),
    list(client, screen.rooms, "whole"),
    h(
      "section",
      { class: "whole" },
      h("h2", {}, screen.solo.title),
      h(
        "div",
        { class: "tiles" },
        screen.solo.rows.map((each) => tile(client, each)),
      ),
    ),
    ...screen.records.map((each) => list(client, each, "")),
  ];
}

/**
 * @param {Client} client
 * @param {ListRow} row
 * @returns {View | undefined}
 */
function tile(client, { label, figure, help, buttons: [start] }) {
  const children = [
    h("strong", {}, label),
    h("span", { class: "best" }, figure),
    h("small", {}, help?.text),
  ];
  return start && { ...button(client, { ...start, description: null }), children };
}
