// Joins the address bar, the server and the parts of the page.

/** @import { Message, Room } from "./types.js" */
import { byId } from "./dom.js";
import { ACTIONS, keysOf, listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { refreshLobby, roomLink } from "./lobby.js";
import { buildPads } from "./pad.js";
import { log, showRoom, toggleReady } from "./room.js";
import { show } from "./scene.js";
import { chosenHandling, chosenName, editSettings } from "./settings.js";
import { keep, recall } from "./stored.js";

const LOBBY_REFRESH_MS = 1500;
/** A key takes one round trip to show, and past about two frames that can be felt. */
const HIGH_PING_MS = 40;
/** Keys and taps meant for the last piece must not answer the result. */
const DEAF_MS = 1000;

/** @type {Room | null} */
let room = null;
/** @type {Record<string, string>} */
let defaultHandling = {};
let [serverName, hasDuel] = ["", false];
/** What this tab wants of the room in its address. It outlasts a reload. */
let wish = recall("sessionStorage", "wish", {
  hash: "",
  play: false,
  password: /** @type {string | null} */ (null),
});

const link = new Link(chosenName, hear);

/** @param {Partial<typeof wish>} changes */
function setWish(changes) {
  wish = { ...wish, ...changes };
  keep("sessionStorage", "wish", wish);
}

/** @param {string} text */
function warn(text) {
  Object.assign(byId("alert"), {
    textContent: text.charAt(0).toUpperCase() + text.slice(1),
    hidden: !text,
  });
}

/**
 * @param {string | null} headline
 * @param {string | null} detail
 */
function announce(headline, detail) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
}

/** Goes where the address says: `#room=NAME`, `#tv`, `#play`, or else the lobby. */
function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  if (wish.hash !== location.hash) setWish({ hash: location.hash, play: false, password: null });
  const view = address.has("tv")
    ? "tv"
    : address.get("room") || address.has("play")
      ? "room"
      : "lobby";
  document.body.dataset.view = view;
  byId("place").textContent = serverName;
  if (view === "lobby") void refreshLobby(play);
  const entry = {
    type: "enter",
    room: address.get("room"),
    play: wish.play || address.has("play"),
    password: wish.password,
  };
  link.send(view === "lobby" ? { type: "leave" } : entry);
}

async function settings() {
  const name = chosenName();
  await editSettings(defaultHandling);
  // A name belongs to a connection, and the server knows one that is back by its old one.
  if (chosenName() !== name && !isPlayingIn(room)) {
    link.send({ type: "leave" });
    link.connect();
  }
  applySettings();
}

function applySettings() {
  link.send({ type: "handling", fields: Object.entries(chosenHandling()) });
  byId("hints").textContent = ACTIONS.slice(0, 8)
    .map(([action, label]) => `${label}: ${keysOf(action)}`)
    .join(" · ");
}

/** @param {string} [name] The room to play in, or none for any. */
async function play(name) {
  const hadName = chosenName() !== null;
  if (!hadName) await settings();
  if (chosenName() === null) return;
  const hash = name === undefined ? "#play" : roomLink(name);
  setWish({ hash, play: true, password: hash === wish.hash ? wish.password : null });
  if (location.hash !== hash) location.hash = hash;
  else if (hadName) link.send({ type: "queue", play: true });
}

/**
 * @param {Room | null} place
 * @returns {boolean}
 */
function isPlayingIn(place) {
  return place !== null && place.playing && place.seat !== null;
}

/** @param {Room | null} next */
function setRoom(next) {
  room = next;
  byId("room").classList.toggle("playing", isPlayingIn(room));
}

/** @param {Room} next */
function enterRoom(next) {
  if (next.name !== room?.name) {
    byId("log").replaceChildren();
    clearStage("No match is on");
  }
  if (isPlayingIn(room) && !isPlayingIn(next)) {
    byId("actions").inert = true;
    setTimeout(() => (byId("actions").inert = false), DEAF_MS);
  }
  if (isPlayingIn(next) && !isPlayingIn(room)) {
    byId("room").scrollTo(0, 0);
    // Space must not press whichever button was last used.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
  setRoom(next);
  if (document.body.dataset.view === "room") {
    history.replaceState(null, "", roomLink(next.name));
    setWish({ hash: location.hash, play: next.seat !== null || next.place !== null });
  }
  byId("place").textContent = `${next.name} on ${serverName}`;
  document.title = next.seats[next.seat ?? -1]?.readyWithin ? "Your turn! · minoduel" : "minoduel";
  showRoom(next, link.send, () => void play(next.name));
}

/** @param {string} text */
function clearStage(text) {
  hasDuel = false;
  show({ duel: null });
  announce(
    text,
    document.body.dataset.view === "tv"
      ? `To play, open ${location.origin}${location.pathname}`
      : null,
  );
}

async function askPassword() {
  const [dialog, input] = [byId("locked", HTMLDialogElement), byId("password", HTMLInputElement)];
  [input.value, dialog.returnValue] = ["", ""];
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (!dialog.returnValue) return void (location.hash = "");
  setWish({ password: input.value.trim() || null });
  route();
}

/** @param {Message | {type: "lost"}} message */
function hear(message) {
  switch (message.type) {
    case "welcome":
      [serverName, defaultHandling] = [message.name, message.handling];
      byId("greeting").textContent = message.greeting ?? `Welcome to ${serverName}.`;
      show({ shapes: message.shapes });
      warn("");
      applySettings();
      return route();
    case "room":
      return enterRoom(message);
    case "nowhere":
      setRoom(null);
      for (const id of ["seats", "terms", "prompt", "actions", "queue", "watchers"])
        byId(id).replaceChildren();
      return clearStage("Waiting for players");
    case "duel":
      hasDuel = true;
      announce(message.headline, message.detail);
      return show({ duel: message });
    case "own":
      return show({ own: message });
    case "ping": {
      const isSlow = room?.seat != null && (message.roundTrip ?? 0) > HIGH_PING_MS;
      byId("lag").textContent = isSlow
        ? `Your ping is ${message.roundTrip} ms, and each key takes that long to show. The terminal client has no such delay.`
        : "";
      return;
    }
    case "chat":
      return log(message.text, message.from);
    case "identity":
      return warn(message.guest ?? "");
    case "notice":
      return room ? log(message.text) : warn(message.text);
    case "left":
      if (message.code === "password") return void askPassword();
      location.hash = "";
      return warn(message.text);
    case "closed":
      return warn(`${message.text}. Reload to connect again.`);
    case "lost":
      return warn("The connection was lost. Reconnecting…");
  }
}

addEventListener("hashchange", route);
byId("play").onclick = () => void play();
byId("open-settings").onclick = () => void settings();
byId("chat").onsubmit = (event) => {
  event.preventDefault();
  const input = byId("chat-text", HTMLInputElement);
  if (input.value.trim())
    link.send({
      type: "chat",
      text: input.value.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, " "),
    });
  input.value = "";
};
buildPads(link.send);
listenToKeys(
  link.send,
  () => hasDuel && isPlayingIn(room),
  () => room && !byId("actions").inert && toggleReady(room, link.send),
);
setInterval(
  () => document.body.dataset.view === "lobby" && !document.hidden && void refreshLobby(play),
  LOBBY_REFRESH_MS,
);
route();
