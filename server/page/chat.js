// What is said in a room, and the field to say it in.

/** @import { Send } from "./types.js" */
import { byId, make } from "./dom.js";

const LOG_LINES = 100;
const input = byId("chat-text", HTMLInputElement);

let loggedRoom = "";

/** @param {string | null} room Its lines outlast a dropped link, until another room is entered. */
export function showLog(room) {
  byId("log").hidden = room === null;
  if (room === null || room === loggedRoom) return;
  loggedRoom = room;
  byId("log").replaceChildren();
}

/**
 * @param {string} text
 * @param {string} [from] Who said it, unless it is a notice.
 */
export function log(text, from) {
  const lines = byId("log");
  lines.append(
    from === undefined
      ? make("li", { className: "warn" }, text)
      : make("li", {}, make("b", {}, `${from}: `), text),
  );
  if (lines.children.length > LOG_LINES) lines.firstElementChild?.remove();
  lines.scrollTop = lines.scrollHeight;
}

/**
 * @param {Send} send
 * @param {() => boolean} isSeated Whether the next Enter should say ready, and not more chat.
 */
export function listenToChat(send, isSeated) {
  byId("chat").onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, " ");
    if (text.trim()) send({ type: "chat", text });
    input.value = "";
    if (isSeated()) input.blur();
  };
  input.addEventListener("keydown", (event) => event.key === "Escape" && input.blur());
}
