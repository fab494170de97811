// What is painted once and then copied: the blocks, their ghosts and the field's backdrops.
// All those that a game may need are painted together, so that no later frame waits for one.

/** @import { Palette } from "./palette.js" */
import { COLUMNS, ROWS } from "./field.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Context */

/** @type {Record<string, string>} Paths in a square of ten. */
const SIGNS = {
  I: "M2.5 5h5",
  J: "M5 2.5v5",
  L: "M3 3h4v4H3z",
  S: "M3 7l4-4",
  Z: "M3 3l4 4",
  T: "M5 3l2.2 4H2.8z",
  O: "M5 3a2 2 0 1 0 .01 0",
};

export class Pictures {
  #palette;
  /** @type {Map<number, Map<string, ImageBitmap>>} By the size of a cell, and then by name. */
  #bitmaps = new Map();

  /** @param {Palette} palette */
  constructor(palette) {
    this.#palette = palette;
  }

  /**
   * @param {string} name `calm`, `danger`, or a kind of block with or without `ghost ` before it.
   * @param {number} unit A cell, in device pixels.
   * @returns {ImageBitmap}
   */
  get(name, unit) {
    const bitmaps = this.#bitmaps.get(unit) ?? new Map();
    if (!bitmaps.has(name)) {
      // Previews come in sizes of their own, and have no field.
      const isBackdrop = name === "calm" || name === "danger";
      if (isBackdrop) addBackdrops(bitmaps, unit);
      if (!bitmaps.has("x")) addBlocks(bitmaps, unit, this.#palette);
      this.#bitmaps.set(unit, bitmaps);
    }
    return bitmaps.get(name);
  }
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {Context}
 */
function easel(width, height) {
  return /** @type {Context} */ (new OffscreenCanvas(width, height).getContext("2d"));
}

/**
 * @param {Map<string, ImageBitmap>} bitmaps
 * @param {number} unit
 */
function addBackdrops(bitmaps, unit) {
  const context = easel(COLUMNS * unit, ROWS * unit);
  for (const name of ["calm", "danger"]) {
    paintBackdrop(context, unit, name === "danger");
    bitmaps.set(name, context.canvas.transferToImageBitmap());
  }
}

/**
 * @param {Map<string, ImageBitmap>} bitmaps
 * @param {number} unit
 * @param {Palette} palette
 */
function addBlocks(bitmaps, unit, palette) {
  const context = easel(unit, unit);
  context.scale(unit / 10, unit / 10);
  for (const kind of palette.kinds) {
    for (const name of [kind, `ghost ${kind}`]) {
      context.save();
      context.fillStyle = context.strokeStyle = palette.block(kind);
      if (name === kind) paintSolid(context, palette.hasSigns ? SIGNS[kind] : undefined);
      else paintGhost(context);
      context.restore();
      bitmaps.set(name, context.canvas.transferToImageBitmap());
    }
  }
}

/** @param {Context} context */
function paintGhost(context) {
  Object.assign(context, { globalAlpha: 0.16, lineWidth: 0.7 }).fillRect(0, 0, 10, 10);
  Object.assign(context, { globalAlpha: 0.75 }).strokeRect(0.7, 0.7, 8.6, 8.6);
}

/**
 * @param {Context} context
 * @param {string | undefined} sign
 */
function paintSolid(context, sign) {
  context.fillRect(0, 0, 10, 10);
  const sheen = context.createLinearGradient(0, 0, 3, 10);
  sheen.addColorStop(0, "#ffffff40");
  sheen.addColorStop(0.5, "#ffffff00");
  sheen.addColorStop(1, "#00000030");
  Object.assign(context, { fillStyle: sheen }).fillRect(0, 0, 10, 10);
  Object.assign(context, { fillStyle: "#ffffff55" }).fill(new Path2D("M0 0h10L9 1H1v8L0 10z"));
  Object.assign(context, { fillStyle: "#00000050" }).fill(new Path2D("M10 10H0l1-1h8V1l1-1z"));
  Object.assign(context, {
    strokeStyle: "#000000b0",
    lineWidth: 1.1,
    lineCap: "round",
    lineJoin: "round",
  }).stroke(new Path2D(sign));
}

/**
 * @param {Context} context
 * @param {number} unit
 * @param {boolean} isInDanger
 */
function paintBackdrop(context, unit, isInDanger) {
  const [width, height, line] = [COLUMNS * unit, ROWS * unit, Math.max(1, Math.round(unit / 36))];
  const shade = context.createLinearGradient(0, 0, 0, height);
  shade.addColorStop(0, isInDanger ? "#4a0d18" : "#070810");
  shade.addColorStop(0.6, "#070810");
  shade.addColorStop(1, "#0b0e1d");
  Object.assign(context, { fillStyle: shade }).fillRect(0, 0, width, height);
  context.fillStyle = "#ffffff0f";
  for (let x = unit; x < width; x += unit) context.fillRect(x, 0, line, height);
  for (let y = unit; y < height; y += unit) context.fillRect(0, y, width, line);
}
