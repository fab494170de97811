// Joins the address bar, the server and the parts of the page.

/** @import { Field, Message, Room } from "./types.js" */
import { ask, dismiss } from "./ask.js";
import { listenToChat, log, showLog } from "./chat.js";
import { byId, dropFocus } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { hints, listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { refreshLobby, roomLink } from "./lobby.js";
import { announce, forgetRefusal, warn } from "./news.js";
import { buildPads } from "./pad.js";
import { ownSeat, showNoRoom, showPing, showRoom, toggleReady } from "./room.js";
import { show } from "./scene.js";
import { NAME_FIELD, chooseName, chosenHandling, chosenName, editSettings } from "./settings.js";
import { bequeath, setWish, wish } from "./tab.js";

const LOBBY_REFRESH_MS = 1500;
/** Keys and taps meant for the last piece must not answer the result. */
const DEAF_MS = 1000;

/** @type {Room | null} */
let room = null;
/** @type {Field[]} */
let handlingFields = [];
let [serverName, hasDuel] = ["", false];

const link = new Link(chosenName, hear);

/** @returns {boolean} Whether this person is one of the two in a match. */
function isPlaying() {
  return room !== null && room.playing && room.seat !== null;
}

/** @returns {URLSearchParams} */
function address() {
  return new URLSearchParams(location.hash.slice(1));
}

/** The address that is left is not kept, or Back would lead to the same question or refusal. */
function backToLobby() {
  location.replace("#");
}

/** Goes where the address says: `#room=NAME`, `#tv`, `#play`, or else the lobby. */
function route() {
  const [name, anySeat] = [address().get("room") || null, address().has("play")];
  const view = address().has("tv") ? "tv" : name || anySeat ? "room" : "lobby";
  if (room && isPlaying() && (view !== "room" || name !== room.name)) return askToLeave(room);
  if (wish.hash !== location.hash) setWish({ hash: location.hash, play: false, password: null });
  document.body.dataset.view = view;
  if (!room) goNowhere();
  if (view === "lobby") {
    void refreshLobby(play);
    return link.send({ type: "leave" });
  }
  const entry = { room: name, play: wish.play || anySeat, password: wish.password };
  if (entry.play && link.name === null) return chosenName() === null ? askName() : rename();
  link.send({ type: "enter", ...entry });
}

/** @param {Room} place The address goes back to it until the answer is yes. */
function askToLeave(place) {
  const wanted = location.href;
  history.pushState(null, "", roomLink(place.name));
  ask({ text: "Leave the match? You would lose it.", yes: "Leave", no: "Stay" }, (answer) => {
    if (answer === null) return;
    history.replaceState(null, "", wanted);
    setRoom(null);
    route();
  });
}

function askName() {
  ask({ text: "Your name", yes: "Play", field: NAME_FIELD }, (name) => {
    setWish({ play: name !== null });
    if (name === null) return void (room || backToLobby());
    chooseName(name);
    rename();
  });
}

function askPassword() {
  const question = {
    text: `The password for ${address().get("room")}`,
    warning: wish.password === null ? "" : "That is not the password. Ask the room's owner.",
    yes: "Go in",
    field: { type: "password", maxLength: 200, required: true },
  };
  ask(question, (password) => {
    if (password === null) return backToLobby();
    setWish({ password });
    route();
  });
}

/** A name belongs to a connection, and the server knows one that is back by its old one. */
function rename() {
  link.send({ type: "leave" });
  link.connect();
}

async function settings() {
  const name = chosenName();
  // A match must not begin behind the dialog.
  if (room && ownSeat(room)?.ready) toggleReady(room, link.send);
  const hasPlaceToLose = isPlaying() || (wish.play && Boolean(room?.queue.length));
  await editSettings(handlingFields, !hasPlaceToLose);
  if (room) dropFocus();
  if (chosenName() !== name) rename();
  applySettings();
}

function applySettings() {
  link.send({ type: "handling", fields: Object.entries(chosenHandling()) });
  byId("hints").textContent = hints();
}

/** @param {string} [name] The room to play in, or none for any. */
function play(name) {
  const hash = name === undefined ? "#play" : roomLink(name);
  setWish({ hash, play: true, password: hash === wish.hash ? wish.password : null });
  if (location.hash !== hash) location.hash = hash;
  else if (room && link.name !== null) link.send({ type: "queue", play: true });
  else route();
}

/** A page cannot tell when it is closed, only that it has gone out of sight. */
function offerSeat() {
  bequeath(isPlaying() && document.hidden);
}

/** @param {Room | null} next */
function setRoom(next) {
  const wasPlaying = isPlaying();
  room = next;
  byId("room").classList.toggle("playing", isPlaying());
  // In a match every key is for the board.
  byId("chat").hidden = !room || isPlaying();
  showLog(room?.name ?? null);
  byId("place").textContent = room ? `${room.name} on ${serverName}` : serverName;
  document.title = room && ownSeat(room)?.readyWithin ? "Your turn! · minoduel" : "minoduel";
  offerSeat();
  if (wasPlaying && !isPlaying()) {
    dismiss();
    byId("actions").inert = true;
    setTimeout(() => (byId("actions").inert = false), DEAF_MS);
  } else if (!wasPlaying && isPlaying()) {
    warn("");
    byId("room").scrollTo(0, 0);
    dropFocus();
  }
}

/** @param {Room} next */
function enterRoom(next) {
  if (next.name !== room?.name) {
    clearStage("No match is on");
    forgetRefusal();
  }
  // An address that has only just changed is left for `route` to read.
  if (document.body.dataset.view === "room" && wish.hash === location.hash) {
    history.replaceState(null, "", roomLink(next.name));
    setWish({ hash: location.hash, play: next.seat !== null || next.place !== null });
  }
  setRoom(next);
  showRoom(next, link.send, () => play(next.name));
}

function goNowhere() {
  const name = address().get("room");
  setRoom(null);
  showNoRoom(name ? () => play(name) : null);
  clearStage(name ? `Waiting for players in ${name}` : "Waiting for players");
}

/** @param {string} text */
function clearStage(text) {
  hasDuel = false;
  show({ duel: null });
  announce(text);
}

/** @param {Message | {type: "lost"}} message */
function hear(message) {
  switch (message.type) {
    case "welcome":
      [serverName, handlingFields] = [message.name, message.handling];
      byId("greeting").textContent = message.greeting ?? `Welcome to ${serverName}.`;
      show({ shapes: message.shapes });
      warn("");
      applySettings();
      return route();
    case "invitation":
      return showInvitation(message.url, message.code);
    case "room":
      return enterRoom(message);
    case "nowhere":
      return goNowhere();
    case "duel":
      hasDuel = true;
      announce(message.headline, message.detail);
      return show({ duel: message });
    case "own":
      return show({ own: message });
    case "ping":
      return showPing(room?.seat == null ? null : message.roundTrip);
    case "chat":
      return log(message.text, message.from);
    case "identity":
      return warn(message.guest ?? "");
    case "notice":
      return room ? log(message.text) : warn(message.text);
    case "left":
      setRoom(null);
      if (message.code === "password") return askPassword();
      backToLobby();
      return warn(message.text, true);
    case "closed":
      if (message.code === "stopped") return warn(`${message.text}. This page will wait for it.`);
      setRoom(null);
      showNoRoom(null);
      clearStage("Not connected");
      return warn(`${message.text}. Reload to connect again.`);
    case "lost":
      return warn("The connection was lost. Reconnecting…");
  }
}

addEventListener("hashchange", () => {
  dismiss();
  // To enter a room again is to leave it first.
  const isHere = document.body.dataset.view === "room" && address().get("room") === room?.name;
  if (isHere) history.replaceState(null, "", wish.hash);
  else route();
});
document.addEventListener("visibilitychange", offerSeat);
addEventListener("pagehide", () => bequeath(isPlaying()));
byId("any-seat").onclick = () => play();
byId("open-settings").onclick = () => void settings();
buildPads(link.send);
listenToChat(link.send, () => room?.seat != null);
listenToKeys(
  link.send,
  () => hasDuel && isPlaying(),
  () => room && !byId("actions").inert && toggleReady(room, link.send),
  () => byId("actions").inert || byId("chat-text").focus(),
);
setInterval(
  () => document.body.dataset.view === "lobby" && !document.hidden && void refreshLobby(play),
  LOBBY_REFRESH_MS,
);
route();
