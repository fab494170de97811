// The rooms, the leaderboard and the match history, from the server's JSON routes.

import { byId, fill, make, titled } from "./dom.js";

/** @typedef {{name: string, players: string[], playing: boolean, queue: number, spectators: number, rules: string, first_to: number, locked: boolean}} RoomRow */
/** @typedef {{rank: number, name: string, rating: number, deviation: number, wins: number, losses: number}} PlayerRow */
/** @typedef {{id: string, ended: number, players: string[], score: number[], winner: string | null, reason: string, rated: boolean, replay: boolean}} MatchRow */

const STEP = 10;
/** The most rows that the server gives at once. */
const PAGE = 100;
const MAX_ROOMS = 200;
/** @type {Record<string, string>} */
const REASONS = { forfeit: "forfeit", timeout: "timed out", draw: "drawn", aborted: "called off" };
const shown = { players: STEP, matches: STEP };

/**
 * @param {string} name
 * @returns {string}
 */
export function roomLink(name) {
  return `#room=${encodeURIComponent(name)}`;
}

/**
 * @param {string} id
 * @param {HTMLElement[]} rows
 * @param {string} otherwise
 */
function list(id, rows, otherwise) {
  fill(id, rows.length ? rows : [make("li", { className: "dim" }, otherwise)]);
}

/**
 * @param {RoomRow} room
 * @param {(room: string) => void} play
 * @returns {HTMLElement}
 */
function roomRow(room, play) {
  const who =
    room.players.length === 1 ? `${room.players[0]} is waiting` : room.players.join(" v ");
  const facts = [
    room.playing && "playing",
    `${room.rules}, first to ${room.first_to}`,
    room.queue > 0 && `${room.queue} queued`,
    room.spectators > room.queue && `${room.spectators - room.queue} watching`,
    room.locked && "password",
  ];
  return make(
    "li",
    {},
    titled(who ? `${room.name}: ${who}` : room.name, facts),
    make("a", { className: "button", href: roomLink(room.name) }, "Watch"),
    make("button", { onclick: () => play(room.name) }, room.players.length < 2 ? "Play" : "Queue"),
  );
}

/**
 * @param {PlayerRow} player
 * @returns {HTMLElement}
 */
function playerRow(player) {
  const record = `${player.wins} won, ${player.losses} lost`;
  return make(
    "li",
    {},
    titled(`${player.rank}. ${player.name}`, [record]),
    make("b", {}, `${player.rating}`),
    make("small", { className: "dim" }, `±${player.deviation}`),
  );
}

/**
 * @param {MatchRow} match
 * @returns {HTMLElement}
 */
function matchRow(match) {
  const when = new Date(match.ended * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [
    match.winner !== null && `${match.winner} won`,
    REASONS[match.reason] ?? null,
    when,
    match.rated && "rated",
  ];
  const replay = match.replay
    ? make("a", { href: `api/matches/${match.id}/replay` }, "Replay file")
    : "";
  return make("li", {}, titled(match.players.join(` ${match.score.join("–")} `), facts), replay);
}

/**
 * @template Row
 * @param {"players" | "matches"} id
 * @param {string} route
 * @param {(row: Row) => HTMLElement} row
 * @param {string} otherwise
 */
async function showPaged(id, route, row, otherwise) {
  /** @type {Row[]} */
  const rows = [];
  let page;
  do {
    page = await (
      await fetch(`${route}?offset=${rows.length}&limit=${Math.min(PAGE, shown[id] - rows.length)}`)
    ).json();
    rows.push(...(page[id] ?? []));
  } while (page[id]?.length && rows.length < Math.min(shown[id], page.total));
  list(id, rows.map(row), page.error ?? otherwise);
  Object.assign(byId(`more-${id}`), {
    hidden: !(rows.length < page.total),
    onclick: () => (shown[id] += STEP),
  });
}

/**
 * Draws the lists as they are now. If the server cannot be reached, they stay as they were.
 * @param {(room: string) => void} play
 */
export async function refreshLobby(play) {
  const showRooms = async () => {
    /** @type {{rooms: RoomRow[]}} */
    const { rooms } = await (await fetch("api/rooms")).json();
    list(
      "rooms",
      rooms.slice(0, MAX_ROOMS).map((room) => roomRow(room, play)),
      "No rooms yet. Play makes one.",
    );
  };
  await Promise.allSettled([
    showRooms(),
    showPaged("players", "api/leaderboard", playerRow, "Nobody has played a rated match yet."),
    showPaged("matches", "api/matches", matchRow, "No match has been played yet."),
  ]);
}
