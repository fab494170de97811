// Gives up effects on a device that cannot draw them in time, since a late frame is a late key.

/** Which effects may start. `STILL` leaves out those that move a whole field, and so repaint it. */
export const [NONE, STILL, ALL] = [0, 1, 2];

const FRAME_MS = 1000 / 60;
/** A level is given up when so many of the latest frames were late. */
const [MAX_LATE, LATEST] = [4, 40];
/** A level is tried again after this long with none given up. */
const RETRY_MS = 30_000;

export class Budget {
  #level = ALL;
  #changedAt = 0;
  /** @type {boolean[]} */
  #wereLate = [];
  /** A phone that saves power shows fewer frames, however little is drawn. */
  #shortestGap = Infinity;

  /**
   * @param {number} now
   * @returns {number}
   */
  level(now) {
    if (this.#level < ALL && now - this.#changedAt > RETRY_MS) this.#change(+1, now);
    return this.#level;
  }

  /**
   * @param {number} gap The time since the frame before, which asked for this one.
   * @param {number} now
   */
  countFrame(gap, now) {
    this.#shortestGap = Math.max(FRAME_MS, Math.min(this.#shortestGap, gap));
    this.#wereLate = [...this.#wereLate, gap > 1.5 * this.#shortestGap].slice(-LATEST);
    if (this.#level > NONE && this.#wereLate.filter(Boolean).length >= MAX_LATE)
      this.#change(-1, now);
  }

  /**
   * @param {number} step
   * @param {number} now
   */
  #change(step, now) {
    [this.#level, this.#changedAt, this.#wereLate] = [this.#level + step, now, []];
  }
}
