// Colours by theme, and the least size of text.

/** @import { ThemeName, Tone } from "../generated/module.js" */
import { Pictures } from "./pictures.js";

/** By a piece's letter; `#` is garbage, and `x` a block that no longer counts. */
const BLOCKS = {
  usual: {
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

/**
 * The other themes are for what a terminal can show.
 * @param {ThemeName} theme
 * @returns {object}
 */
function blocks(theme) {
  return theme === "colour_blind" ? BLOCKS.colour_blind : BLOCKS.usual;
}

/**
 * @param {ThemeName} theme
 * @param {string} kind
 * @returns {string}
 */
export function blockColour(theme, kind) {
  return Reflect.get(blocks(theme), kind);
}

export class Palette {
  #theme;
  pictures = new Pictures(this);

  /**
   * @param {ThemeName} theme
   * @param {number} smallestText In device pixels.
   */
  constructor(theme, smallestText) {
    this.#theme = theme;
    this.smallestText = smallestText;
  }

  /** @returns {string[]} */
  get kinds() {
    return Object.keys(blocks(this.#theme));
  }

  /** @returns {boolean} Whether blocks are told apart by signs too. */
  get hasSigns() {
    return this.#theme === "colour_blind";
  }

  /**
   * @param {string} kind
   * @returns {string}
   */
  block(kind) {
    return blockColour(this.#theme, kind);
  }

  /**
   * @param {Tone} tone
   * @returns {string}
   */
  tone(tone) {
    return typeof tone === "string" ? TONES[tone] : this.block(tone.piece);
  }
}
