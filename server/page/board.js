// Draws one board and what goes with it. All sizes are in cells, with y downward.

/** @import { Cells, Board } from "./types.js" */

/** @type {Record<string, string>} */
const COLOURS = {
  I: "#3ee0f5",
  J: "#5c86ff",
  L: "#ff9a35",
  S: "#6ee35c",
  T: "#cb6bff",
  Z: "#ff5560",
  O: "#ffe040",
  "#": "#7d828f",
  spent: "#414656",
  board: "#090a0e",
  grid: "#171a22",
  wall: "#4e5568",
  dim: "#9097a8",
  Plain: "#e4e7ee",
  Warning: "#ffc24d",
  Accent: "#5fd0ff",
  Good: "#7be08a",
  Bad: "#ff5f6b",
};
const [COLUMNS, ROWS, SPAWN_ROWS] = [10, 20, 2];

/** Draws in cells on whole device pixels, so that edges are sharp at any size. */
export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} unit A cell, in device pixels.
   * @param {number} left
   * @param {number} top
   */
  constructor(context, unit, left, top) {
    this.context = context;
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
    return new Pen(
      this.context,
      Math.round(this.unit * scale),
      Math.round(this.left + x * this.unit),
      Math.round(this.top + y * this.unit),
    );
  }

  /**
   * @param {[number, number, number, number]} box Left, top, width and height.
   * @param {string} colour A name in the palette, or a CSS colour.
   * @param {number} [opacity]
   */
  fill(box, colour, opacity = 1) {
    const [x, y, width, height] = box;
    const [from, to] = [this.at(x, y), this.at(x + width, y + height)];
    Object.assign(this.context, { fillStyle: COLOURS[colour] ?? colour, globalAlpha: opacity });
    this.context.fillRect(from.left, from.top, to.left - from.left, to.top - from.top);
    this.context.globalAlpha = 1;
  }

  /**
   * @param {string} text
   * @param {number} size
   * @param {string} colour
   * @param {CanvasTextAlign} [align]
   * @param {number} [room] The most width that it may take.
   */
  write(text, size, colour, align = "center", room = 99) {
    const font = `700 ${Math.round(size * this.unit)}px system-ui, sans-serif`;
    Object.assign(this.context, {
      font,
      fillStyle: COLOURS[colour] ?? colour,
      textAlign: align,
      textBaseline: "middle",
    });
    this.context.fillText(text, this.left, this.top, room * this.unit);
  }

  /**
   * A block, with rows counted upward from this pen's place.
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   * @param {number} [opacity]
   */
  block(x, y, colour, opacity = 1) {
    const edge = Math.max(1, Math.round(this.unit / 24)) / this.unit;
    this.fill([x, -y - 1, 1 - edge, 1 - edge], colour, opacity);
    if (colour !== "#") this.fill([x, -y - 1, 1 - edge, 0.16], "#fff", opacity / 4);
  }
}

/**
 * Draws a piece centred on the pen.
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {string} colour
 */
function piece(pen, cells, colour) {
  const [width, height] = [
    Math.max(...cells.map(([x]) => x)) + 1,
    Math.max(...cells.map(([, y]) => y)) + 1,
  ];
  for (const [x, y] of cells) pen.at(-width / 2, height / 2).block(x, y, colour);
}

/**
 * @param {Pen} floor At the board's lower left corner.
 * @param {Board} board
 */
function field(floor, board) {
  floor.fill([-0.15, -ROWS, COLUMNS + 0.3, ROWS + 0.15], board.danger ? "Bad" : "wall");
  floor.fill([0, -ROWS, COLUMNS, ROWS], "grid");
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    floor.fill(
      [cell % COLUMNS, -Math.floor(cell / COLUMNS) - 1, 1 - 1 / floor.unit, 1 - 1 / floor.unit],
      "board",
    );
  }
  board.rows.forEach((row, y) =>
    [...row].forEach(
      (kind, x) => kind !== "." && floor.block(x, y, board.lost ? "spent" : kind, 0.7),
    ),
  );
  if (board.falling) {
    const { piece, cells, ghost } = board.falling;
    for (const [x, y] of ghost ?? []) floor.block(x, y, piece, 0.28);
    for (const [x, y] of cells.filter(([, y]) => y < ROWS + SPAWN_ROWS)) floor.block(x, y, piece);
  }
  for (const y of board.cleared) floor.fill([0, -y - 1, COLUMNS, 1], "#fff", 0.45);

  const [pending, coming] = [
    Math.min(ROWS, board.pending),
    Math.min(ROWS, board.pending + board.inFlight),
  ];
  floor.fill([-0.65, -coming, 0.4, coming], "Warning", 0.6);
  floor.fill([-0.65, -pending, 0.4, pending], "Bad");
}

/** The room that a board takes, with its panels beside it or above and below it. */
export const SIZES = {
  wide: { width: 20, height: 23, board: 5 },
  narrow: { width: 11.5, height: 29, board: 1 },
};

/**
 * @param {Pen} pen At the upper left corner of its room.
 * @param {Board} board
 * @param {boolean} wide
 * @param {Record<string, Cells>} shapes
 */
export function drawBoard(pen, board, wide, shapes) {
  const left = (wide ? SIZES.wide : SIZES.narrow).board;
  const floor = pen.at(left, wide ? 22.3 : 24.3);
  field(floor, board);

  const hold = wide ? pen.at(2.3, 2.6) : pen.at(left + 1, 0.2);
  if (board.hasHold) hold.write("HOLD", 0.6, "dim");
  if (board.held)
    piece(
      wide ? hold.at(0, 1.8, 0.8) : hold.at(0, 1.2, 0.5),
      shapes[board.held] ?? [],
      board.canHold ? board.held : "spent",
    );
  const next = wide ? pen.at(17.4, 2.6) : pen.at(left + 3.5, 0.2);
  if (board.next.length) next.write("NEXT", 0.6, "dim");
  board.next.forEach((kind, index) =>
    piece(
      wide
        ? next.at(0, 1.8 + 2.5 * index, 0.8)
        : index
          ? next.at(0.7 + 1.3 * index, 1.2, 0.29)
          : next.at(0, 1.2, 0.6),
      shapes[kind] ?? [],
      kind,
    ),
  );

  if (wide) {
    board.callout.forEach(([text, tone], index) =>
      pen.at(2.3, 7.5 + index).write(text, 0.75, tone, "center", 3.8),
    );
  } else {
    floor
      .at(5, 3.4)
      .write(
        board.callout.map(([text]) => text).join(" "),
        0.85,
        board.callout[0]?.[1] ?? "Plain",
        "center",
        11,
      );
  }
  board.stats.forEach(([label, value], index) => {
    const place = wide
      ? pen.at(2.3, 22.6 - 2 * (board.stats.length - index))
      : floor.at((COLUMNS * (index + 0.5)) / board.stats.length, 1);
    place.write(label, 0.6, "dim");
    place.at(0, 0.9).write(value, 0.9, "Plain");
  });
}
