// A tournament: its live matches, its bracket or standings, who is called, and the way in.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import {  TournamentScreen } from "../generated/module.js" */
import { byId, h, patch } from "../dom.js";
import { labels } from "../labels.js";
import { bracket } from "./bracket.js";
import { duelGrid } from "./duel-grid.js";
import { buttons, choice, listing, toned, wayIn } from "./parts.js";
import { standings } from "./standings.js";

/** The person's own match or row is scrolled to only when this changes. */
let situation = "";

/**
 * @param {Client} client
 * @param {TournamentScreen | null} screen
 */
export function showTournament(client, screen) {
  const main = byId("tournament");
  main.hidden = screen === null;
  patch(main, screen ? parts(client, screen) : []);
  const { view } = screen ?? {};
  const now = `${view?.title} ${view?.tab} ${view?.brackets[0]?.rounds[0]?.title}`;
  if (situation !== now && view?.tab !== "now")
    main.querySelector(".focus, .own")?.scrollIntoView({ block: "center", inline: "nearest" });
  situation = now;
}

/**
 * @param {Client} client
 * @param {TournamentScreen} screen
 * @returns {(View | false)[]}
 */
function parts(client, { view, tabs, buttons: actions, rounds }) {
  const { title, champion, listings, tables } = view;
  return [
    h(
      "header",
      {},
      h(
        "div",
        { class: "grow" },
        h("h2", {}, title),
        h("p", { class: "dim" }, view.details),
        view.prompt.map((line) => toned(line)),
      ),
      buttons(client, actions),
    ),
    h("nav", { "aria-label": labels.views }, choice(client, tabs), choice(client, rounds)),
    h(
      "div",
      { key: view.tab, class: `body ${view.tab}`, tabindex: 0 },
      h(
        "div",
        { class: "overview" },
        champion &&
          h("div", { class: "champion" }, h("h2", {}, labels.champion), h("p", {}, champion)),
        duelGrid(client, view.live, client.page?.look.theme ?? "auto"),
        h(
          "div",
          { class: "brackets" },
          view.brackets.map((each) => bracket(client, each)),
        ),
        h(
          "div",
          { class: "tables" },
          tables.map((each) => standings(client, each)),
        ),
      ),
      view.tab === "now" &&
        h(
          "div",
          { class: champion ? "schedule after" : "schedule" },
          listings.map(listing),
          view.wayIn && wayIn(view.wayIn.link, labels.toPlay),
        ),
    ),
  ];
}
