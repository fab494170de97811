// The other seats of a battle: where each goes, how it is drawn, and which is under a finger.

/** @import { SceneChange, SmallBoard } from "../generated/module.js" */
/** @import { Box, Mark } from "./painter.js" */

import { touchScreen } from "../input/touch.js";
import { COLUMNS, ROWS } from "./field.js";
import { Pen } from "./pen.js";

/** @typedef {{left: number, top: number, cell: number}} Place Its upper left corner and its cell, in device pixels. */

/** In cells, with the garbage meter, the name and a gap. */
const [WIDTH, HEIGHT] = [11.6, 23.4];
const [LABEL, MAX_NAME] = [2.7, 2.2];
/** In CSS pixels to a cell. Below this a name cannot be read, so the first row is made larger. */
const READABLE_CELL = 3.3;
/** In device pixels. Below this a block's shading cannot be seen. */
const SHADED_CELL = 9;

/**
 * The largest cell at which so many boards fit, or else one pixel.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {number} largest
 * @returns {number}
 */
function fittingCell(count, width, height, largest) {
  const holds = (/** @type {number} */ cell) =>
    Math.floor(width / (WIDTH * cell)) * Math.floor(height / (HEIGHT * cell));
  let cell = Math.max(1, Math.floor(largest));
  while (cell > 1 && holds(cell) < count) cell--;
  return cell;
}

/**
 * Rows of boards, centred in a box. Those that do not fit are left out.
 * @param {number} count
 * @param {Box} box
 * @param {number} cell
 * @returns {Place[]}
 */
function grid(count, { left, top, right, bottom }, cell) {
  const [width, height] = [WIDTH * cell, HEIGHT * cell];
  const most = Math.floor((right - left) / width);
  const rows = Math.min(Math.ceil(count / most), Math.floor((bottom - top) / height));
  const columns = Math.min(most, Math.ceil(count / rows));
  const [x, y] = [(left + right - columns * width) / 2, (top + bottom - rows * height) / 2];
  return Array.from({ length: Math.min(count, rows * columns) || 0 }, (_, at) => ({
    left: Math.round(x + (at % columns) * width),
    top: Math.round(y + Math.floor(at / columns) * height),
    cell,
  }));
}

/**
 * @param {number} count
 * @param {Box} box
 * @param {number} largest
 * @returns {Place[]}
 */
function arrange(count, box, largest) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const [cell, readable] = [
    fittingCell(count, width, height, largest),
    Math.ceil(READABLE_CELL * devicePixelRatio),
  ];
  const larger = Math.max(readable, 2 * cell);
  const featured = Math.min(count, Math.floor(width / (WIDTH * larger)));
  const split = box.top + Math.ceil(HEIGHT * larger);
  const rest = fittingCell(count - featured, width, box.bottom - split, cell);
  if (cell >= readable - devicePixelRatio / 2 || split > (box.top + box.bottom) / 2)
    return grid(count, box, cell);
  return [
    ...grid(featured, { ...box, bottom: split }, larger),
    ...grid(count - featured, { ...box, top: split }, rest),
  ];
}

/**
 * @param {Pen} floor
 * @param {SmallBoard} board
 */
function drawField(floor, { rows, relation, team, threat, isInDanger, isAttacker, note }) {
  const { palette, unit } = floor;
  const isOut = relation === "out";
  const frame =
    relation === "target"
      ? palette.tone("accent")
      : isAttacker
        ? palette.tone("bad")
        : team && !isOut
          ? palette.tone(team.tone)
          : "#2a3048";
  const edge = Math.min(
    0.5,
    (relation === "target" || isAttacker ? 2 : 1) * (devicePixelRatio / unit),
  );
  floor.fill([-edge, -ROWS - edge, COLUMNS + 2 * edge, ROWS + 2 * edge], frame);
  floor.fill([0, -ROWS, COLUMNS, ROWS], isInDanger ? "#3a0c15" : "#070810");
  rows.forEach((row, y) => {
    const kinds = isOut ? row.replace(/[^.]/g, "x") : row;
    for (const { 0: run, 1: kind = "x", index } of kinds.matchAll(/([^.])\1*/g)) {
      if (unit < SHADED_CELL) floor.fill([index, -y - 1, run.length, 1], palette.block(kind));
      else for (let x = index; x < index + run.length; x++) floor.block(x, y, kind);
    }
  });
  const lines = Math.min(threat, ROWS);
  floor.fill([-1, -lines, 0.5, lines], palette.tone("bad"));
  if (note && unit >= Math.max(2 * devicePixelRatio, palette.smallestText / 3.6))
    floor
      .at(COLUMNS / 2, -ROWS * 0.6)
      .write(note.text, 3.6, palette.tone(note.tone), { width: COLUMNS - 1.5, outlined: true });
}

/**
 * @param {Pen} corner
 * @param {SmallBoard} board
 */
function drawName(corner, { name, number, relation, team, isAttacker }) {
  const hasKeys = !touchScreen.matches && corner.palette.smallestText === 0;
  const sign = isAttacker ? "! " : relation === "target" ? "▸" : "";
  const size = Math.min(
    MAX_NAME,
    Math.max(1.5, Math.max(11 * devicePixelRatio, corner.palette.smallestText) / corner.unit),
  );
  const room =
    Math.floor(COLUMNS / (0.5 * size)) - sign.length - (team ? 2 : 0) - (number && hasKeys ? 4 : 0);
  const letters = [...name];
  const short =
    letters.length > room
      ? `${letters.slice(0, Math.max(1, room - 3)).join("")}…${letters.slice(-2).join("")}`
      : name;
  const tone = relation === "out" ? "disabled" : (team?.tone ?? (isAttacker ? "bad" : "plain"));
  const text = `${sign}${[number && hasKeys && `[${number}]`, team?.text.charAt(0), short].filter(Boolean).join(" ")}`;
  corner
    .at(1 + COLUMNS / 2, LABEL - 0.5 - 0.5 * size)
    .write(text, size, corner.palette.tone(tone), { width: COLUMNS });
}

export class SmallBoards {
  /** @type {{board: SmallBoard, version: number, marks?: Mark[]}[]} */
  #boards = [];
  #versions = 0;
  /** @type {Place[]} */
  #places = [];
  /** All that the places and the marks depend on, besides the boards. */
  #layout = "";

  /** @param {SceneChange} change */
  update({ smallBoardCount, smallBoards }) {
    for (const [position, board] of smallBoards)
      this.#boards[position] = { board, version: this.#versions++ };
    this.#boards.length = smallBoardCount;
  }

  forgetMarks() {
    this.#layout = "";
  }

  /**
   * Only a board that has changed is worked out again, and only that is repainted.
   * @param {Pen} pen Its unit is that of a board in full.
   * @param {Box} box
   */
  draw(pen, box) {
    const layout = `${this.#boards.length} ${pen.unit} ${Object.values(box)}`;
    if (layout !== this.#layout) {
      this.#places = arrange(this.#boards.length, box, 0.8 * pen.unit);
      for (const each of this.#boards) delete each.marks;
    }
    this.#layout = layout;
    this.#places.forEach(({ left, top, cell }, position) => {
      const each = this.#boards[position];
      if (!each) return;
      if (!each.marks) {
        const corner = new Pen((each.marks = []), pen.palette, cell, left, top);
        if (
          cell >= (READABLE_CELL - 0.5) * devicePixelRatio &&
          cell > Math.max(3, pen.palette.smallestText / MAX_NAME)
        )
          drawName(corner, each.board);
        corner
          .at(1, LABEL + ROWS)
          .group([-1, -ROWS - 0.5, COLUMNS + 1.5, ROWS + 1], `small ${each.version}`, (floor) =>
            drawField(floor, each.board),
          );
        for (const { box } of each.marks) box.isApart = true;
      }
      pen.marks.push(...each.marks);
    });
  }

  /**
   * @param {Pen} pen
   * @returns {Pen | undefined} At the lower left corner of the target's field.
   */
  target({ marks, palette }) {
    const place = this.#places[this.#boards.findIndex(({ board }) => board.relation === "target")];
    return place && new Pen(marks, palette, place.cell, place.left, place.top).at(1, LABEL + ROWS);
  }

  /**
   * @param {number} x In device pixels.
   * @param {number} y
   * @returns {number | undefined}
   */
  seatAt(x, y) {
    const position = this.#places.findIndex(
      ({ left, top, cell }) =>
        x >= left && x < left + WIDTH * cell && y >= top && y < top + HEIGHT * cell,
    );
    return this.#boards[position]?.board.seat;
  }
}
