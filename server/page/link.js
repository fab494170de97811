// The socket to the server, which connects again by itself.

/** @import { Message, Send } from "./types.js" */
import { keep, recall } from "./stored.js";
import { newToken, token } from "./tab.js";

const RETRY_MS = 500;
/** The server pings at least once a second. */
const SILENCE_MS = 5000;

/**
 * The token that proves a name, or none if it cannot be kept: the name would be lost with it.
 * @param {string} name
 * @returns {number[] | null}
 */
function nameToken(name) {
  const key = `token.${name.toLowerCase()}`;
  const secret = recall("localStorage", key, newToken());
  return keep("localStorage", key, secret) ? secret : null;
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  /** How often this connection has asked to enter or leave. The server counts too. */
  #moves = 0;
  /** Whether the person has been told why there is no connection. */
  #isExplained = false;
  /** @type {string | null} What this connection is called, unless it is a nameless viewer. */
  name = null;
  #chosenName;
  #hear;

  /**
   * @param {() => string | null} chosenName The person's name, if they have chosen one.
   * @param {(message: Message | {type: "lost"}) => void} hear
   */
  constructor(chosenName, hear) {
    this.#chosenName = chosenName;
    this.#hear = hear;
    this.connect();
  }

  /** Starts a new connection, under the name that the person has now. */
  connect() {
    this.#drop();
    this.#moves = 0;
    const url = new URL("page-socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    const name = (this.name = this.#chosenName());
    socket.onopen = () =>
      this.send({
        type: "hello",
        name: name ?? "viewer",
        token,
        nameToken: name ? nameToken(name) : null,
        url: location.origin + location.pathname,
      });
    socket.onclose = () => this.#retry();
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      this.#after(SILENCE_MS, () => this.#retry());
      if (message.type === "ping") this.send({ type: "pong", stamp: message.stamp });
      this.#isExplained = message.type === "closed";
      if (message.type === "closed") {
        if (message.code === "stopped") this.#retry();
        else this.#drop();
      }
      if (!("moves" in message) || message.moves === this.#moves) this.#hear(message);
    };
    this.#after(SILENCE_MS, () => this.#retry());
  }

  /** @type {Send} */
  send = (request) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    if (["enter", "leave"].includes(request.type)) this.#moves += 1;
    this.#socket.send(JSON.stringify(request));
  };

  #retry() {
    this.#drop();
    if (!this.#isExplained) this.#hear({ type: "lost" });
    this.#after(RETRY_MS, () => this.connect());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket)
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} act
   */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}
