// Draws in cells, with y downward, on whole device pixels so that edges are sharp at any size.

/** @import { Palette } from "./palette.js" */

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Palette} palette
   * @param {number} unit A cell, in device pixels.
   * @param {number} left
   * @param {number} top
   */
  constructor(context, palette, unit, left, top) {
    this.context = context;
    this.palette = palette;
    this.unit = unit;
    this.left = left;
    this.top = top;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} [scale]
   * @returns {Pen}
   */
  at(x, y, scale = 1) {
    const { context, palette, unit, left, top } = this;
    return new Pen(
      context,
      palette,
      Math.max(1, Math.floor(unit * scale)),
      Math.round(left + x * unit),
      Math.round(top + y * unit),
    );
  }

  /**
   * @param {[number, number, number, number]} box Left, top, width and height.
   * @param {string | CanvasGradient} colour
   * @param {number} [opacity]
   */
  fill([x, y, width, height], colour, opacity = 1) {
    const [from, to, context] = [this.at(x, y), this.at(x + width, y + height), this.context];
    context.fillStyle = colour;
    context.globalAlpha = opacity;
    context.fillRect(from.left, from.top, to.left - from.left, to.top - from.top);
    context.globalAlpha = 1;
  }

  /**
   * @param {string} colour In six hex digits.
   * @param {number} from The height at which it is whole.
   * @param {number} to The height at which it has faded out.
   * @returns {CanvasGradient}
   */
  fading(colour, from, to) {
    const gradient = this.context.createLinearGradient(
      0,
      this.top + from * this.unit,
      0,
      this.top + to * this.unit,
    );
    gradient.addColorStop(0, colour);
    gradient.addColorStop(1, `${colour}00`);
    return gradient;
  }

  /**
   * @param {string} text
   * @param {number} size
   * @param {string} colour
   * @param {{align?: CanvasTextAlign, width?: number, opacity?: number, outlined?: boolean}} [style] It is squeezed to fit `width`.
   */
  write(text, size, colour, { align = "center", width = 99, opacity = 1, outlined = false } = {}) {
    const { context, unit, left, top } = this;
    const font = `800 ${Math.round(size * unit)}px system-ui, sans-serif`;
    Object.assign(context, {
      font,
      fillStyle: colour,
      textAlign: align,
      textBaseline: "middle",
      globalAlpha: opacity,
    });
    if (outlined) {
      Object.assign(context, {
        strokeStyle: "#05060c",
        lineWidth: (size * unit) / 5,
        lineJoin: "round",
      });
      context.strokeText(text, left, top, width * unit);
    }
    context.fillText(text, left, top, width * unit);
    context.globalAlpha = 1;
  }

  /**
   * A block, with rows counted upward from this pen's place.
   * @param {number} x
   * @param {number} y
   * @param {string} kind
   * @param {boolean} [isGhost]
   */
  block(x, y, kind, isGhost = false) {
    const { context, palette, unit, left, top } = this;
    context.drawImage(
      palette.blockPicture(kind, unit, isGhost),
      left + x * unit,
      top - (y + 1) * unit,
    );
  }
}
