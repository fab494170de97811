// The field to chat in. It keeps the focus until the person leaves it.

/** @import { Client } from "../client.js" */
import { byId } from "../dom.js";

const field = byId("chat-text", HTMLInputElement);

/** @param {Client} client */
export function listenToChat(client) {
  byId("chat").onsubmit = (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    client.act((app) => app.say(text));
  };
}

export function focusChat() {
  document.body.classList.add("panel-open");
  field.focus();
}

export function leaveChat() {
  field.blur();
}

/** @param {string} text It goes before whatever has been typed since. */
export function restoreChat(text) {
  field.value = `${text} ${field.value}`.trimEnd();
}
