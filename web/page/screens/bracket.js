// A bracket's rounds, side by side.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { BracketView, MatchCard } from "../generated/module.js" */
import { h } from "../dom.js";
import { toned } from "./parts.js";

/**
 * @param {Client | null} client Without one, no match can be picked.
 * @param {BracketView} bracket
 * @returns {View}
 */
export function bracket(client, { rounds, isTree, focus }) {
  const columns = rounds.map(({ title, cards }, at) => {
    const next = rounds[at + 1];
    const joint = !next?.follows ? "" : next.cards.length < cards.length ? "merges" : "goes-on";
    const slots = cards.map((each, index) =>
      h("li", { class: `${focus}` === `${at},${index}` && "focus" }, each && card(client, each)),
    );
    return h("section", {}, h("h2", {}, title), h("ul", { class: joint }, slots));
  });
  const size = {
    "--columns": rounds.length,
    "--rows": Math.max(...rounds.map(({ cards }) => cards.length)),
  };
  return h("div", { class: isTree ? "bracket tree" : "bracket", ...size }, columns);
}

/**
 * @param {Client | null} client
 * @param {MatchCard} card
 * @returns {View}
 */
function card(client, { number, description, lines, note }) {
  return h(
    client ? "button" : "div",
    {
      key: number,
      class: lines.some(({ name }) => name.highlighted) ? "match mine" : "match",
      title: description,
      onclick: client && (() => client.act((app) => app.pickMatch(number))),
    },
    h("small", {}, `#${number}`, note && toned(note, "b")),
    lines.flatMap(({ name, score }) => [toned(name, "span"), h("b", {}, score)]),
  );
}
