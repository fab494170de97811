// The WebSocket that the module asks for. The module encrypts what goes over it.

/** @import { Work } from "./client.js" */
import { labels } from "./labels.js";

const CONNECT_TIMEOUT_MS = 5000;

export class Link {
  #subprotocol;
  #act;
  /** @type {number | null} */
  #number = null;
  /** Aborted when that socket is no longer wanted. */
  #wanted = new AbortController();
  /** @type {WebSocket | null} */
  #open = null;

  /**
   * @param {string} subprotocol
   * @param {(work: Work) => void} act
   */
  constructor(subprotocol, act) {
    this.#subprotocol = subprotocol;
    this.#act = act;
  }

  /** @param {number | null} number A new one asks for a new socket. */
  keep(number) {
    if (number === this.#number) return;
    this.#wanted.abort();
    [this.#number, this.#wanted, this.#open] = [number, new AbortController(), null];
    if (number !== null) void this.#connect(this.#wanted.signal);
  }

  /** @param {Uint8Array} frame */
  send(frame) {
    if (this.#open?.readyState === WebSocket.OPEN) this.#open.send(frame);
  }

  /**
   * It asks over HTTP first. That tells of an upgrade, gives a refusal in words, and spares
   * Firefox the failed sockets after which it waits up to a minute.
   * @param {AbortSignal} signal
   */
  async #connect(signal) {
    const tell = (/** @type {Work} */ work) => signal.aborted || this.#act(work);
    const lose = (/** @type {string} */ why) => tell((app) => app.socketClosed(why));
    const timer = setTimeout(() => lose(labels.unreachable), CONNECT_TIMEOUT_MS);
    try {
      const response = await fetch("page/about", { signal });
      const text = await response.text();
      const isOwnWords = response.headers.get("content-type") === "text/plain";
      if (!response.ok)
        return void lose(
          isOwnWords ? text.trim() : `${labels.unreachable} (HTTP ${response.status})`,
        );
      tell((app) => app.serverAnswered(text));
    } catch {
      return void lose(labels.unreachable);
    }
    if (signal.aborted) return;

    const socket = new WebSocket(
      new URL("ws", location.href).href.replace(/^http/, "ws"),
      this.#subprotocol,
    );
    socket.binaryType = "arraybuffer";
    signal.addEventListener("abort", () => socket.close());
    socket.onopen = () => {
      this.#open = socket;
      tell((app) => app.socketOpened());
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      tell((app) => app.receive(new Uint8Array(data)));
    };
    socket.onclose = ({ reason }) => lose(reason || labels.connectionLost);
  }
}
