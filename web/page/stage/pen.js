// Describes a frame in cells, with y downward, on whole device pixels so that edges are sharp at any size.

/** @import { Box, Mark } from "./painter.js" */
/** @import { Palette } from "./palette.js" */
import { clipped, paintMarks } from "./painter.js";

/** @typedef {[number, number, number, number]} Area Left, top, width and height. */
/** @typedef {"left" | "center" | "right"} Align */

/** How much of a text lies to the left of its place. */
const LEFT_SHARE = { left: 0, center: 0.5, right: 1 };
/** The room that one character gets at most, as a share of the text's size. */
const CHARACTER_WIDTH = 1.2;

/** Text that is squeezed more than this cannot be read. */
const MAX_SQUEEZE = 1.7;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} width
 * @returns {string} As much of it as fits.
 */
function shortened(context, text, width) {
  const letters = [...text];
  while (letters.length > 1 && context.measureText(text).width > width) {
    letters.pop();
    text = `${letters.join("")}…`;
  }
  return text;
}

export class Pen {
  /**
   * @param {Mark[]} marks The frame, which it adds to.
   * @param {Palette} palette
   * @param {number} unit A cell, in device pixels.
   * @param {number} left
   * @param {number} top
   */
  constructor(marks, palette, unit, left, top) {
    this.marks = marks;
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
    const { marks, palette, unit, left, top } = this;
    return new Pen(
      marks,
      palette,
      Math.max(1, Math.floor(unit * scale)),
      Math.round(left + x * unit),
      Math.round(top + y * unit),
    );
  }

  /**
   * @param {Area} area
   * @param {string} colour
   * @param {number} [opacity]
   */
  fill(area, colour, opacity = 1) {
    this.#mark(area, `fill ${colour}`, opacity, (context, { left, top, right, bottom }) => {
      context.fillStyle = colour;
      context.fillRect(left, top, right - left, bottom - top);
    });
  }

  /**
   * A fill that fades out toward its top.
   * @param {Area} area
   * @param {string} colour In six hex digits.
   * @param {number} opacity
   */
  fade(area, colour, opacity) {
    this.#mark(area, `fade ${colour}`, opacity, (context, { left, top, right, bottom }) => {
      const gradient = context.createLinearGradient(0, bottom, 0, top);
      gradient.addColorStop(0, colour);
      gradient.addColorStop(1, `${colour}00`);
      context.fillStyle = gradient;
      context.fillRect(left, top, right - left, bottom - top);
    });
  }

  /**
   * A part of a circle around this pen's place.
   * @param {number} radius
   * @param {number} thickness
   * @param {string} colour
   * @param {number} opacity
   * @param {[number, number]} angles Where it starts and ends.
   */
  arc(radius, thickness, colour, opacity, angles) {
    const { unit, left, top } = this;
    const reach = radius + thickness / 2 + 2 / unit;
    const look = `arc ${radius} ${thickness} ${colour} ${angles}`;
    this.#mark([-reach, -reach, 2 * reach, 2 * reach], look, opacity, (context) => {
      Object.assign(context, { strokeStyle: colour, lineWidth: thickness * unit });
      context.beginPath();
      context.arc(left, top, radius * unit, ...angles);
      context.stroke();
    });
  }

  /**
   * @param {number} radius
   * @param {string} colour
   * @param {number} opacity
   */
  disc(radius, colour, opacity) {
    this.#mark(
      [-radius, -radius, 2 * radius, 2 * radius],
      `disc ${colour}`,
      opacity,
      (context, { left, top, right, bottom }) => {
        context.fillStyle = colour;
        context.beginPath();
        context.ellipse(
          (left + right) / 2,
          (top + bottom) / 2,
          (right - left) / 2,
          (bottom - top) / 2,
          0,
          0,
          2 * Math.PI,
        );
        context.fill();
      },
    );
  }

  /**
   * @param {string} text
   * @param {number} size
   * @param {string} colour
   * @param {{align?: Align, width?: number, opacity?: number, outlined?: boolean}} [style] It is squeezed to fit `width`, and past a point shortened.
   */
  write(text, size, colour, { align = "center", width = 99, opacity = 1, outlined = false } = {}) {
    const { unit, left, top } = this;
    size = Math.max(size, this.palette.smallestText / unit);
    const [room, margin] = [Math.min(width, CHARACTER_WIDTH * size * text.length), size / 5];
    /** @type {Area} */
    const area = [-room * LEFT_SHARE[align] - margin, -0.7 * size, room + 2 * margin, 1.4 * size];
    const look = `text ${size} ${colour} ${align} ${outlined} ${text}`;
    // A name can pile accents to any height.
    this.#mark(area, look, opacity, (context, box) =>
      clipped(context, box, () => {
        context.font = `800 ${Math.round(size * unit)}px system-ui, sans-serif`;
        Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
        const shown = shortened(context, text, MAX_SQUEEZE * room * unit);
        if (outlined) {
          Object.assign(context, {
            strokeStyle: "#05060c",
            lineWidth: margin * unit,
            lineJoin: "round",
          });
          context.strokeText(shown, left, top, room * unit);
        }
        context.fillText(shown, left, top, room * unit);
      }),
    );
  }

  /**
   * @param {Area} area In whole cells.
   * @param {string} name One of the palette's pictures.
   */
  picture(area, name) {
    this.#mark(area, name, 1, (context, { left, top }) =>
      context.drawImage(this.palette.pictures.get(name, this.unit), left, top),
    );
  }

  /**
   * Many marks as one, which is quicker to compare. They are made only if it has to be painted.
   * @param {Area} area In whole cells.
   * @param {string} name All that decides what `draw` does.
   * @param {(pen: Pen) => void} draw Its pen starts where this one is.
   */
  group(area, name, draw) {
    this.#mark(area, name, 1, (context, _, damage) => {
      const pen = new Pen([], this.palette, this.unit, this.left, this.top);
      draw(pen);
      paintMarks(context, pen.marks, damage);
    });
  }

  /**
   * A block, with rows counted upward from this pen's place.
   * @param {number} x
   * @param {number} y
   * @param {string} kind
   * @param {boolean} [isGhost]
   */
  block(x, y, kind, isGhost = false) {
    this.picture([x, -y - 1, 1, 1], isGhost ? `ghost ${kind}` : kind);
  }

  /**
   * @param {Area} area
   * @returns {Box}
   */
  box([x, y, width, height]) {
    const { unit, left, top } = this;
    return {
      left: Math.round(left + x * unit),
      top: Math.round(top + y * unit),
      right: Math.round(left + (x + width) * unit),
      bottom: Math.round(top + (y + height) * unit),
    };
  }

  /**
   * @param {Area} area
   * @param {string} look
   * @param {number} opacity
   * @param {Mark["paint"]} paint
   */
  #mark(area, look, opacity, paint) {
    const box = this.box(area);
    if (box.left === box.right || box.top === box.bottom) return;
    this.marks.push({ box, opacity, look, paint });
  }
}
