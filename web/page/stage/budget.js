// Gives up effects on a device that cannot draw them in time, since a late frame is a late key.

/** @import { Effect } from "./effects.js" */

/** Which effects may start. `STILL` leaves out those that move a whole field, and so repaint it. */
const [NONE, STILL, ALL] = [0, 1, 2];

const FRAME_MS = 1000 / 60;
/** A level is given up when so many of the latest frames were late. */
const [MAX_LATE, LATEST] = [3, 120];

export class Budget {
  #level = ALL;
  /** @type {boolean[]} */
  #wereLate = [];
  /** A phone that saves power shows fewer frames, however little is drawn. */
  #shortestGap = Infinity;

  /**
   * @param {Effect} effect
   * @returns {boolean}
   */
  allows({ shift }) {
    return this.#level >= (shift ? ALL : STILL);
  }

  /** @param {number} gap The time since the frame before, which asked for this one. */
  countFrame(gap) {
    this.#shortestGap = Math.max(FRAME_MS, Math.min(this.#shortestGap, gap));
    this.#wereLate = [...this.#wereLate, gap > 1.5 * this.#shortestGap].slice(-LATEST);
    if (this.#wereLate.filter(Boolean).length >= MAX_LATE) this.#change(-1);
  }

  /** Tries the next level again, in case the device was only busy for a while. */
  relax() {
    this.#change(+1);
  }

  /** @param {number} step */
  #change(step) {
    this.#level = Math.min(Math.max(NONE, this.#level + step), ALL);
    this.#wereLate = [];
  }
}
