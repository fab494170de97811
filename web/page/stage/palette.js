// Colours, and the picture of a block in each.

/** @import { Theme, Tone } from "../generated/module.js" */

/** By a piece's letter; `#` is garbage, and `x` a block that no longer counts. */
const BLOCKS = {
  standard: {
    I: "#35d8f2",
    J: "#4f7dff",
    L: "#ff9530",
    S: "#5fdc55",
    T: "#c862ff",
    Z: "#ff4d5e",
    O: "#ffdc38",
    "#": "#777d8e",
    x: "#3a3f52",
  },
  // From Okabe and Ito's palette. Each kind has a sign too, so that no colour has to be told apart.
  colour_blind: {
    I: "#56b4e9",
    J: "#0072b2",
    L: "#e69f00",
    S: "#009e73",
    T: "#cc79a7",
    Z: "#d55e00",
    O: "#f0e442",
    "#": "#777d8e",
    x: "#3a3f52",
  },
};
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
const TONES = {
  plain: "#e6e9f2",
  dim: "#969db5",
  strong: "#ffffff",
  accent: "#5fd0ff",
  good: "#7be08a",
  warning: "#ffc24d",
  bad: "#ff6672",
  disabled: "#5a6077",
};

export class Palette {
  #theme;
  /** @type {Map<string, HTMLCanvasElement>} */
  #pictures = new Map();

  /** @param {Theme} theme */
  constructor(theme) {
    this.#theme = theme;
  }

  /**
   * @param {string} kind
   * @returns {string}
   */
  block(kind) {
    return Reflect.get(BLOCKS[this.#theme], kind);
  }

  /**
   * @param {Tone} tone
   * @returns {string}
   */
  tone(tone) {
    return typeof tone === "string" ? TONES[tone] : this.block(tone.piece);
  }

  /**
   * Paints a picture the first time that it is asked for.
   * @param {string} name
   * @param {number} width
   * @param {number} height
   * @param {(context: CanvasRenderingContext2D) => void} paint
   * @returns {HTMLCanvasElement}
   */
  picture(name, width, height, paint) {
    const key = `${name} ${width}`;
    let picture = this.#pictures.get(key);
    if (!picture) {
      picture = Object.assign(document.createElement("canvas"), { width, height });
      paint(/** @type {CanvasRenderingContext2D} */ (picture.getContext("2d")));
      this.#pictures.set(key, picture);
    }
    return picture;
  }

  /**
   * Fills a square canvas with a block.
   * @param {CanvasRenderingContext2D} context
   * @param {string} kind
   * @param {boolean} isGhost
   */
  paintBlock(context, kind, isGhost) {
    context.scale(context.canvas.width / 10, context.canvas.height / 10);
    context.fillStyle = context.strokeStyle = this.block(kind);
    if (isGhost) paintGhost(context);
    else paintSolid(context, this.#theme === "colour_blind" ? SIGNS[kind] : undefined);
  }
}

/** @param {CanvasRenderingContext2D} context */
function paintGhost(context) {
  Object.assign(context, { globalAlpha: 0.16, lineWidth: 0.7 }).fillRect(0, 0, 10, 10);
  Object.assign(context, { globalAlpha: 0.75 }).strokeRect(0.7, 0.7, 8.6, 8.6);
}

/**
 * @param {CanvasRenderingContext2D} context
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
