// All that goes around the canvas: the card over it, the room's panel, and a replay's controls.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { Card, GameScreen, RoomPanel, Transport } from "../generated/module.js" */
import { byId, dropFocus, h, patch } from "../dom.js";
import { labels } from "../labels.js";
import { columns as columnChart } from "./charts.js";
import { showCoach } from "./coach.js";

import { buttons, keyList, link, toned } from "./parts.js";
import { tv } from "./tv.js";

const classes = document.body.classList;
/** The panel opens or closes by itself only when this changes. */
let situation = "";

/**
 * For a screen with no room for the panel beside the boards.
 * @returns {View}
 */
export function panelToggle() {
  const onclick = () => {
    dropFocus();
    setPanelOpen(!classes.contains("panel-open"));
  };
  return h(
    "button",
    { key: "panel", id: "panel-toggle", onclick },
    h("span", {}, labels.room),
    h("span", {}, labels.board),
  );
}

/** @param {boolean} isOpen */
function setPanelOpen(isOpen) {
  classes.toggle("panel-open", isOpen);
}

/**
 * @param {Client} client
 * @param {GameScreen | null} screen
 */
export function showGame(client, screen) {
  const {
    mode,
    card: news,
    room,
    transport,
    coach,
    tv: tvView,
    keys = [],
    sides = [],
    pads = [],
    isBattle = false,
  } = screen ?? {};
  const now = `${mode} ${classes.contains("live")}`;
  if (situation !== now) setPanelOpen(mode === "room");
  situation = now;
  classes.toggle("has-room", Boolean(room));
  classes.toggle("has-card", Boolean(news));
  classes.toggle("has-pads", pads.length > 0);
  for (const pad of byId("pads").children)
    pad.classList.toggle("unused", !pads.includes(pad.getAttribute("data-action") ?? ""));
  classes.toggle("in-battle", isBattle);

  showCoach(client, coach ?? null);
  byId("chat").hidden = room?.hasChat === false;
  patch(byId("card"), [news && card(client, news)]);
  patch(byId("panel"), room ? panel(client, room) : []);
  patch(byId("tv"), tvView ? tv(tvView, client.page?.look.theme ?? "auto") : []);
  patch(byId("below"), [
    transport && controls(client, transport),
    room?.prompt &&
      h(
        "div",
        { class: "next" },
        toned(room.prompt),
        buttons(
          client,
          room.buttons.filter(({ isPrimary }) => isPrimary),
        ),
      ),
    keyList(keys),
    sides.length > 0 && h("div", { class: "sides" }, sides.map(keyList)),
  ]);
  const lines = room?.log.map(({ number, from, text }) =>
    h("p", { key: number }, from && h("b", {}, `${from}: `), toned(text, "span")),
  );
  patch(byId("log-lines"), lines ?? []);
}

/**
 * @param {Client} client
 * @param {Card} card
 * @returns {View}
 */
function card(client, { headline, score, lines, columns, rows, stats, chart, buttons: actions }) {
  const head = columns.map((name) => h("th", { scope: "col" }, name));
  const body = rows.map(({ label, values }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, toned(label, "span")),
      values.map((value) => h("td", {}, value)),
    ),
  );
  const table =
    rows.length > 0 &&
    h(
      "table",
      {},
      head.length > 0 && h("thead", {}, h("tr", {}, h("td", {}), head)),
      h("tbody", {}, body),
    );
  const list =
    stats.length > 0 &&
    h(
      "dl",
      {},
      stats.map(([label, value]) => h("div", {}, h("dt", {}, label), toned(value, "dd"))),
    );
  const hasFigures = rows.length + stats.length > 0;
  return h(
    "section",
    { class: hasFigures ? "card has-figures" : "card", tabindex: 0 },
    toned(headline, "h2"),
    score && h("p", { class: "score" }, score),
    h(
      "div",
      {},
      lines.map((line) => toned(line)),
    ),
    hasFigures &&
      h("div", { class: "figures", tabindex: 0 }, table, list, chart && columnChart(chart)),
    buttons(client, actions),
  );
}

/**
 * @param {Client} client
 * @param {RoomPanel} room
 * @returns {(View | false | null)[]}
 */
function panel(client, { occupancy, seats, queue, facts, prompt, buttons: actions }) {
  const seatRows = seats.map(([seat, profile, actions]) =>
    seat
      ? h(
          "li",
          {},
          h(
            "div",
            { class: "grow" },
            link(client, {
              id: profile ?? 0,
              label: seat.isMe ? `${seat.name} ${labels.you}` : seat.name,
            }),
            seat.details.text && toned(seat.details, "small"),
          ),
          seat.team && toned(seat.team, "small"),
          toned(seat.state, "span"),
          buttons(client, actions),
        )
      : h("li", { class: "free" }, labels.freeSeat),
  );
  // A long list of seats must not push the buttons out of view.
  const list = h("ul", { class: "rows", "aria-label": labels.seats }, seatRows);
  return [
    !occupancy && list,
    prompt && h("div", { class: "prompt" }, toned(prompt)),
    buttons(client, actions),
    occupancy !== null && h("div", { class: "many" }, h("p", { class: "dim" }, occupancy), list),
    h(
      "div",
      { class: "facts" },
      facts.map((fact) => toned(fact)),
    ),
    queue.length > 0 &&
      h(
        "div",
        { class: "queue" },
        h("h2", {}, `${labels.nextToPlay}: ${queue.length}`),
        h(
          "ol",
          {},
          queue.map((name) => toned(name, "li")),
        ),
      ),
  ];
}

/**
 * @param {Client} client
 * @param {Transport} transport
 * @returns {View}
 */
function controls(client, { position, ticks, clock, speeds, buttons: actions }) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    client.act((app) => app.seek(target.valueAsNumber));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const chosen = speeds[target.selectedIndex];
    if (chosen) client.press(chosen.id);
  };
  return h(
    "div",
    { class: "transport" },
    h(
      "div",
      { class: "timeline" },
      h("span", {}, clock),
      h("input", {
        type: "range",
        max: ticks,
        value: position,
        "aria-label": labels.position,
        "aria-valuetext": clock,
        oninput,
      }),
      h(
        "select",
        {
          "aria-label": labels.speed,
          value: speeds.find(({ isPrimary }) => isPrimary)?.label,
          onchange,
        },
        speeds.map(({ label }) => h("option", {}, label)),
      ),
    ),
    buttons(client, actions),
  );
}
