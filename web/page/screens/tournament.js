// A tournament: its live matches, its bracket or standings, who is called, and the way in.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { BracketView, Button, MatchCard, TournamentScreen } from "../generated/module.js" */
import { byId, h, patch } from "../dom.js";
import { duelGrid } from "./duel-grid.js";
import { button, buttons, toned, wayIn } from "./parts.js";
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
  main.classList.toggle("tv", screen?.view.isTv ?? false);
  main.classList.toggle("signing-up", screen?.view.isSigningUp ?? false);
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
function parts(client, { view, tabs, buttons: actions, rounds, invitation, exports }) {
  const { title, champion, listings, table, isTv } = view;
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
    h("nav", { "aria-label": "Views" }, choice(client, tabs), choice(client, rounds)),
    h(
      "div",
      { key: view.tab, class: `body ${view.tab}` },
      h(
        "div",
        {
          class: `overview${table ? " with-table" : ""}${champion || view.live.length > 0 ? "" : " only-bracket"}`,
        },
        champion && h("div", { class: "champion" }, h("h2", {}, "Champion"), h("p", {}, champion)),
        duelGrid(client, view.live, !isTv),
        h(
          "div",
          { class: "brackets" },
          view.brackets.map((each) => bracket(client, each, !isTv)),
        ),
        table && standings(client, table, !isTv),
        buttons(client, exports),
      ),
      view.tab === "now" &&
        h(
          "div",
          { class: "schedule" },
          h(
            "div",
            {},
            listings.map(({ title, lines }) =>
              h(
                "section",
                {},
                h("h2", {}, title),
                lines.map((line) => toned(line)),
              ),
            ),
          ),
          invitation && h("div", { class: "way-in" }, wayIn(invitation)),
        ),
    ),
  ];
}

/**
 * Buttons of which the primary one is the chosen one.
 * @param {Client} client
 * @param {Button[]} all
 * @returns {View | false}
 */
function choice(client, all) {
  const option = (/** @type {Button} */ each) => {
    const view = button(client, { ...each, isPrimary: false });
    return { ...view, props: { ...view.props, "aria-pressed": `${each.isPrimary}` } };
  };
  return all.length > 0 && h("div", { class: "choice" }, all.map(option));
}

/**
 * @param {Client} client
 * @param {BracketView} bracket
 * @param {boolean} canPick
 * @returns {View}
 */
function bracket(client, { rounds, isTree, focus }, canPick) {
  const columns = rounds.map(({ title, cards }, at) => {
    const next = rounds[at + 1];
    const joint = !next?.follows ? "" : next.cards.length < cards.length ? "merges" : "goes-on";
    const slots = cards.map((each, index) =>
      h(
        "li",
        { class: `${focus}` === `${at},${index}` && "focus" },
        each && card(client, each, canPick),
      ),
    );
    return h("section", { key: title }, h("h2", {}, title), h("ul", { class: joint }, slots));
  });
  return h("div", { class: isTree ? "bracket tree" : "bracket" }, columns);
}

/**
 * @param {Client} client
 * @param {MatchCard} card
 * @param {boolean} canPick
 * @returns {View}
 */
function card(client, { number, lines, note }, canPick) {
  return h(
    "button",
    {
      class: lines.some(({ name }) => name.highlighted) && "mine",
      disabled: !canPick,
      "aria-label": `Match ${number}: ${lines[0].name.text} v ${lines[1].name.text}`,
      onclick: () => client.act((app) => app.pickMatch(number)),
    },
    h("small", {}, `${number}`, note && toned(note, "b")),
    lines.flatMap(({ name, score }) => [toned(name, "span"), h("b", {}, score)]),
  );
}
