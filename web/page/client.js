// Runs the module: gives it the time with each event, keeps its socket, and wakes it when it asks.

/** @import { App, Page, SceneChange, Update } from "./generated/module.js" */
import { Link } from "./link.js";
import { startWorker } from "./workers.js";

/** @typedef {(app: App) => unknown} Work */

export class Client {
  /** @type {Page | null} What is shown now. */
  page = null;
  #app;
  #link;
  #fail;
  #show;
  /** @type {{id: number, deadline: number} | null} */
  #timer = null;
  /** @type {Work[] | null} While the module is at work, what has happened meanwhile. */
  #waiting = null;
  /** The module cannot be trusted after a fault. */
  #hasStopped = false;

  /**
   * @param {App} app
   * @param {string} subprotocol
   * @param {(error: unknown) => void} fail
   * @param {(update: Update | null) => void} show It is called after every event.
   */
  constructor(app, subprotocol, fail, show) {
    this.#app = app;
    this.#link = new Link(subprotocol, this.act);
    this.#fail = fail;
    this.#show = show;
  }

  /**
   * Tells the module of an event, and carries out all that follows. Returns whether `work` gave true.
   * @param {Work} [work]
   * @param {number} [stamp] When it happened. Time goes no further, since a later key may be waiting.
   * @returns {boolean}
   */
  act = (work = () => {}, stamp = performance.now()) => {
    if (this.#hasStopped) return false;
    // Changing the page can itself cause an event, such as a field's loss of focus.
    if (this.#waiting) return !this.#waiting.push(work);
    const waiting = (this.#waiting = /** @type {Work[]} */ ([]));
    try {
      this.#app.setClock(stamp, Date.now());
      const outcome = work(this.#app);
      this.#update();
      for (const later of waiting) {
        later(this.#app);
        this.#update();
      }
      this.#waiting = null;
      return outcome === true;
    } catch (error) {
      this.#stop(error);
      throw error;
    }
  };

  /** @returns {SceneChange | null} */
  sceneChange() {
    try {
      return this.#hasStopped ? null : JSON.parse(this.#app.sceneChange() ?? "null");
    } catch (error) {
      this.#stop(error);
      throw error;
    }
  }

  /**
   * @param {number} id A button's, or a field's.
   * @param {string} [text] What the field has now.
   */
  press(id, text) {
    this.act((app) => app.press(id, text));
  }

  /**
   * @param {string} code
   * @returns {boolean}
   */
  isBound(code) {
    return this.#app.isBound(code);
  }

  /** @returns {boolean} Whether someone plays a board on the screen that is shown. */
  hasBoard() {
    const screen = this.page?.screen;
    return screen?.kind === "game" && screen.pads.length + screen.sides.length > 0;
  }

  /** A hidden tab's timers can be slowed to one a minute, which the server would take for silence. */
  followVisibility() {
    const ticker = startWorker("ticker.js");
    ticker.onmessage = () => this.act();
    const follow = () => {
      ticker.postMessage(document.hidden);
      this.act((app) => app.setHidden(document.hidden));
    };
    document.addEventListener("visibilitychange", follow);
    follow();
  }

  #update() {
    /** @type {Update | null} */
    const update = JSON.parse(this.#app.update() ?? "null");
    for (let frame; (frame = this.#app.nextFrame());) this.#link.send(frame);
    if (update) this.#link.keep(update.socket);
    this.#wakeBy(this.#app.deadline());
    this.page = update?.page ?? this.page;
    this.#show(update);
  }

  /** @param {unknown} error */
  #stop(error) {
    this.#hasStopped = true;
    this.#link.keep(null);
    this.#fail(error);
  }

  /** @param {number} deadline */
  #wakeBy(deadline) {
    if (deadline === this.#timer?.deadline) return;
    clearTimeout(this.#timer?.id);
    const wake = () => {
      this.#timer = null;
      this.act();
    };
    this.#timer = { id: setTimeout(wake, Math.ceil(deadline - performance.now())), deadline };
  }
}
