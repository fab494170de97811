// The panel beside the boards: the seats, the queue and what one can do.

/** @import { Room, Seat, Send } from "./types.js" */
import { ask } from "./ask.js";
import { byId, fill, make, titled } from "./dom.js";
import { isTouchScreen } from "./pad.js";

/** A key takes one round trip to show, and past about two frames that can be felt. */
const HIGH_PING_MS = 40;
const botLevel = make(
  "select",
  { ariaLabel: "The bot's level" },
  ...Array.from({ length: 10 }, (_, index) =>
    make("option", { value: `${index + 1}`, selected: index === 2 }, `level ${index + 1}`),
  ),
);

/**
 * @param {Seat | null} seat
 * @param {Room} room
 * @returns {HTMLElement}
 */
function seatRow(seat, room) {
  if (!seat) return make("li", { className: "dim" }, "Free seat");
  const facts = [
    `${seat.wins} ${seat.wins === 1 ? "win" : "wins"}`,
    seat.ping !== null && `${seat.ping} ms`,
    seat.handicap,
  ];
  let [state, className] = ["not ready", "dim"];
  if (!seat.connected) [state, className] = ["away", "warn"];
  else if (room.playing) state = "playing";
  else if (seat.ready) [state, className] = ["ready", "good"];
  else if (seat.readyWithin !== null) [state, className] = [`${seat.readyWithin} s`, "warn"];
  return make(
    "li",
    {},
    titled(seat.name === room.me ? `${seat.name} (you)` : seat.name, facts),
    make("span", { className }, state),
  );
}

/**
 * @param {Room} room
 * @returns {Seat | null}
 */
export function ownSeat(room) {
  return room.seats[room.seat ?? -1] ?? null;
}

/**
 * @param {Room} room
 * @returns {string}
 */
function prompt(room) {
  const seat = ownSeat(room);
  if (!seat) return room.place ? `You are number ${room.place} in the queue` : "";
  if (room.playing) return "";
  if (seat.ready) return "Waiting for an opponent…";
  if (seat.readyWithin !== null)
    return `Your turn! ${isTouchScreen() ? "Tap Ready" : "Press Enter"} within ${seat.readyWithin} s`;
  return isTouchScreen() ? "Tap Ready to start" : "Press Enter when you are ready";
}

/**
 * Says ready, or takes that back.
 * @param {Room} room
 * @param {Send} send
 */
export function toggleReady(room, send) {
  const seat = ownSeat(room);
  if (seat && !room.playing) send({ type: "ready", revision: seat.ready ? null : room.revision });
}

/** @param {Send} send */
function askToResign(send) {
  ask({ text: "Give up the match?", yes: "Give up", no: "Play on" }, (answer) => {
    if (answer !== null) send({ type: "resign" });
  });
}

/**
 * @param {Room} room
 * @param {Send} send
 * @param {() => void} play Queues the person, asking their name first if need be.
 */
export function showRoom(room, send, play) {
  const seat = ownSeat(room);
  fill(
    "seats",
    room.seats.map((each) => seatRow(each, room)),
  );
  byId("room-settings").textContent = room.changes
    ? `${room.settings}, with ${room.changes}`
    : room.settings;
  byId("prompt").textContent = prompt(room);
  byId("line").hidden = room.queue.length === 0;
  fill(
    "queue",
    room.queue.map((name) => make("li", {}, name)),
  );
  const others = room.spectators - room.queue.length - room.watchers.length;
  byId("watchers").textContent = room.watchers.length
    ? `Watching: ${room.watchers.join(", ")}${others > 0 ? ` and ${others} more` : ""}`
    : "";
  byId("hints").hidden = !seat || isTouchScreen();

  /** @type {[unknown, string, () => void, string?][]} */
  const actions = [
    [
      seat && !room.playing,
      seat?.ready ? "Not yet" : "Ready",
      () => toggleReady(room, send),
      "primary",
    ],
    [
      !seat && !room.place,
      room.seats.includes(null) ? "Take a seat" : "Queue to play",
      play,
      "primary",
    ],
    [seat && room.playing, "Resign", () => askToResign(send)],
    [
      room.place || (seat && !room.playing),
      "Only watch",
      () => send({ type: "queue", play: false }),
    ],
    [
      room.owner && room.seats.includes(null),
      "Add a bot",
      () => send({ type: "addBot", level: Number(botLevel.value) }),
    ],
  ];
  const offered = actions.filter(([when]) => when);
  // The revision is in each button, so that one which would say ready to old settings is replaced.
  const buttons = offered.map(([, label, onclick, className = ""]) =>
    make("button", { className, onclick, value: `${room.revision}` }, label),
  );
  fill("actions", [make("span", { className: "buttons" }, ...buttons)]);
  if (offered.at(-1)?.[1] === "Add a bot") byId("actions").after(botLevel);
  else botLevel.remove();
}

/** @param {(() => void) | null} play Makes the room that is waited for, if there is one. */
export function showNoRoom(play) {
  for (const id of ["seats", "room-settings", "prompt", "watchers"]) byId(id).replaceChildren();
  byId("line").hidden = byId("hints").hidden = true;
  botLevel.remove();
  byId("actions").replaceChildren(
    play ? make("button", { className: "primary", onclick: play }, "Play here") : "",
  );
}

/** @param {number | null} milliseconds The person's round trip, if they have a seat. */
export function showPing(milliseconds) {
  byId("lag").textContent =
    (milliseconds ?? 0) > HIGH_PING_MS
      ? `Your ping is ${milliseconds} ms, and each key takes that long to show. The terminal client has no such delay.`
      : "";
}
