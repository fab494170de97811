// Repaints only the parts of a canvas that differ from the last frame. Most frames move one piece.

/** @typedef {{left: number, top: number, right: number, bottom: number, isApart?: boolean}} Box In whole device pixels. One of many that lie side by side `isApart`, and is repainted by itself. */
/**
 * One thing in a frame.
 * @typedef {object} Mark
 * @property {Box} box It paints nothing outside this.
 * @property {number} opacity
 * @property {string} look All else that decides its pixels.
 * @property {string} [key] Made from those three, and kept for a mark that is used again.
 * @property {(context: CanvasRenderingContext2D, box: Box, damage: Box) => void} paint
 */

/** Damage that is fewer device pixels apart than this is cheaper to repaint as one. */
const NEAR = 24;

/**
 * @param {Box} a
 * @param {Box} b
 * @param {number} [gap]
 * @returns {boolean}
 */
function overlap(a, b, gap = 0) {
  return (
    a.left < b.right + gap &&
    b.left < a.right + gap &&
    a.top < b.bottom + gap &&
    b.top < a.bottom + gap
  );
}

/**
 * Adds a box to a list of boxes that lie apart, merging it with those that it comes near.
 * @param {Box[]} damage
 * @param {Box} box
 */
function addDamage(damage, box) {
  const place = damage.findIndex((other) =>
    overlap(box, other, box.isApart || other.isApart ? 0 : NEAR),
  );
  const [near] = place < 0 ? [] : damage.splice(place, 1);
  if (!near) return void damage.push(box);
  addDamage(damage, {
    left: Math.min(box.left, near.left),
    top: Math.min(box.top, near.top),
    right: Math.max(box.right, near.right),
    bottom: Math.max(box.bottom, near.bottom),
    isApart: box.isApart && near.isApart,
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {() => void} paint
 */
export function clipped(context, { left, top, right, bottom }, paint) {
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  paint();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark[]} marks
 * @param {Box} damage
 */
export function paintMarks(context, marks, damage) {
  for (const { box, opacity, paint } of marks) {
    if (!overlap(box, damage)) continue;
    context.globalAlpha = opacity;
    paint(context, box, damage);
  }
}

export class Painter {
  #context;
  /** @type {Map<string, Box>} What is on the canvas. */
  #painted = new Map();

  /**
   * Empties the canvas, and gives it a size in device pixels.
   * @param {HTMLCanvasElement} canvas
   * @param {number} width
   * @param {number} height
   */
  constructor(canvas, width, height) {
    Object.assign(canvas, { width, height });
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {Mark[]} marks The whole frame, from back to front. */
  paint(marks) {
    const [context, before, after] = [this.#context, this.#painted, new Map()];
    /** @type {Box[]} */
    const damage = [];
    for (const mark of marks) {
      const { box, opacity, look } = mark;
      const key =
        (mark.key ??= `${box.left} ${box.top} ${box.right} ${box.bottom} ${opacity} ${look}`);
      after.set(key, box);
      if (!before.has(key)) addDamage(damage, box);
    }
    before.forEach((box, key) => after.has(key) || addDamage(damage, box));
    this.#painted = after;

    for (const box of damage) {
      clipped(context, box, () => {
        context.clearRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
        paintMarks(context, marks, box);
      });
    }
  }
}
