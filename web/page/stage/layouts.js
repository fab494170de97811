// Where the fields go, with the hold, the previews, the names and the stats around them.

/** @import { BoardView, Cells, Piece, PlayerView, Scene, Stat } from "../generated/module.js" */
/** @import { Align, Area, Pen } from "./pen.js" */
import { COLUMNS, ROWS } from "./field.js";

/** @typedef {Record<Piece, Cells>} Shapes */
/**
 * @typedef {object} Layout
 * @property {number} width In cells.
 * @property {number} height
 * @property {(pen: Pen, place: number) => Pen} floor The lower left corner of a player's field.
 * @property {(floor: Pen, place: number, shapes: Shapes) => void} surround
 * @property {(pen: Pen) => void} [heading]
 * @property {Area} [smallBoards] Where a battle's go.
 * @property {(floor: Pen, place: number) => {pen: Pen, width: number} | null} callout Where the name of a clear goes.
 */

/** Below this many CSS pixels to a cell, a board is too small to play on beside another. */
export const COMFORTABLE_CELL = 19;
const BOX = "#070810";

/**
 * @param {Scene} scene
 * @param {number} width In CSS pixels.
 * @param {number} height
 * @returns {Layout}
 */
export function chooseLayout(scene, width, height) {
  const cell = (/** @type {Layout} */ layout) =>
    Math.min(width / layout.width, height / layout.height);
  if (scene.players.length > 1 && !scene.caption) return comparison(scene);
  const usual = wide(scene);
  const other = scene.hasOwnBoard || scene.players.length === 1 ? focused(scene) : narrow(scene);
  return cell(usual) < COMFORTABLE_CELL + (height > width ? 6 : 0) &&
    cell(other) > 1.1 * cell(usual)
    ? other
    : usual;
}

/**
 * Draws a piece centred on the pen.
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {string} kind
 */
function piece(pen, cells, kind) {
  const middle = (/** @type {number[]} */ values) =>
    (Math.min(...values) + Math.max(...values) + 1) / 2;
  pen.group([-2, -1, 4, 2], `piece ${kind} ${cells}`, (pen) => {
    const corner = pen.at(-middle(cells.map(([x]) => x)), middle(cells.map(([, y]) => y)));
    for (const [x, y] of cells) corner.block(x, y, kind);
  });
}

/**
 * A titled box of pieces, 4.4 wide.
 * @param {Pen} pen At its upper left corner.
 * @param {string} title
 * @param {(Piece | null)[]} pieces
 * @param {Shapes} shapes
 * @param {boolean} [isUsable]
 */
function box(pen, title, pieces, shapes, isUsable = true) {
  if (pieces.length === 0) return;
  pen.fill([0, 0, 4.4, 1.3 + 2.5 * pieces.length], BOX, 0.75);
  pen.at(2.2, 0.6).write(title, 0.6, pen.palette.tone("dim"));
  pieces.forEach(
    (kind, place) =>
      kind && piece(pen.at(2.2, 2.35 + 2.5 * place, 0.9), shapes[kind], isUsable ? kind : "x"),
  );
}

/**
 * @param {Pen} pen
 * @param {BoardView} board
 * @param {Shapes} shapes
 */
function holdBox(pen, { hold }, shapes) {
  box(pen, "HOLD", hold ? [hold.piece] : [], shapes, hold?.isUsable);
}

/**
 * @param {Scene} scene
 * @param {BoardView} board
 * @returns {Stat[]}
 */
function statsOf(scene, { rates, handicap }) {
  return scene.stats.length > 0
    ? [...scene.stats, rates[0]]
    : [...rates, ...(handicap ? [handicap] : [])];
}

/**
 * @param {Pen} pen
 * @param {Stat} stat
 * @param {Align} align
 * @param {number} width
 */
function stat(pen, { label, value }, align, width) {
  pen.write(label.toUpperCase(), 0.52, pen.palette.tone("dim"), { align, width });
  pen.at(0, 0.8).write(value, 0.92, pen.palette.tone("plain"), { align, width });
}

/**
 * @param {Scene} scene
 * @returns {string}
 */
function score({ players }) {
  return players.length > 1 ? players.map(({ score }) => score).join(" – ") : "";
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
function scoreboard(pen, scene) {
  pen.write(score(scene), 1.35, pen.palette.tone("strong"));
  pen.at(0, 1.05).write(scene.caption, 0.55, pen.palette.tone("dim"));
}

/**
 * @param {Pen} floor
 * @param {PlayerView} player
 */
function nameplate(floor, { name, team, ping }) {
  floor
    .at(COLUMNS / 2, 1.05)
    .write(
      team ? `${name} (${team.text})` : name,
      0.95,
      floor.palette.tone(team?.tone ?? "strong"),
      { width: ping === null ? COLUMNS : 6.4 },
    );
  if (ping !== null)
    floor.at(COLUMNS, 1.1).write(`${ping} ms`, 0.45, floor.palette.tone("dim"), { align: "right" });
}

/**
 * @param {Pen} floor
 * @returns {{pen: Pen, width: number}}
 */
function overTheField(floor) {
  return { pen: floor.at(COLUMNS / 2, -ROWS + 4), width: COLUMNS };
}

/**
 * Boards side by side, each with its hold on the left and its previews on the right.
 * @param {Scene} scene
 * @returns {Layout}
 */
export function wide(scene) {
  const each = 20.6;
  return {
    width: each * scene.players.length,
    height: 24.3,
    floor: (pen, place) => pen.at(each * place + 5.5, 22.3),
    callout: (floor) => ({ pen: floor.at(-3, -ROWS + 4.9), width: 4.4 }),
    heading: (pen) => scoreboard(pen.at((each * scene.players.length) / 2, 0.85), scene),
    surround(floor, place, shapes) {
      const player = /** @type {PlayerView} */ (scene.players[place]);
      holdBox(floor.at(-5.2, -ROWS), player.board, shapes);
      box(floor.at(COLUMNS + 0.4, -ROWS), "NEXT", player.board.next, shapes);
      // The last few go on the left, and any more on the right.
      const stats = statsOf(scene, player.board);
      const [left, right] = [stats.slice(0, 4), stats.slice(4)];
      left.forEach((each, row) =>
        stat(floor.at(-1, 0.5 - 1.8 * (left.length - row)), each, "right", 4.2),
      );
      right.forEach((each, row) =>
        stat(floor.at(COLUMNS + 0.6, 0.5 - 1.8 * (right.length - row)), each, "left", 4.2),
      );
      nameplate(floor, player);
    },
  };
}

/**
 * Two moves on one board, which share its hold and its previews.
 * @param {Scene} scene
 * @returns {Layout}
 */
function comparison({ players }) {
  return {
    width: 26.6,
    height: 24.3,
    floor: (pen, place) => pen.at(0.9 + 15.3 * place, 22.3),
    callout: () => null,
    surround(floor, place, shapes) {
      const player = /** @type {PlayerView} */ (players[place]);
      nameplate(floor, player);
      if (place > 0) return;
      holdBox(floor.at(COLUMNS + 0.4, -ROWS, 0.9), player.board, shapes);
      box(floor.at(COLUMNS + 0.4, -ROWS + 3.9, 0.9), "NEXT", player.board.next, shapes);
    },
  };
}

/**
 * Boards side by side on an upright screen, with their pieces above them and their stats below.
 * @param {Scene} scene
 * @returns {Layout}
 */
function narrow(scene) {
  const each = 11.3;
  return {
    width: each * scene.players.length,
    height: 31.6,
    floor: (pen, place) => pen.at(each * place + 0.9, 27.2),
    callout: overTheField,
    heading: (pen) => scoreboard(pen.at((each * scene.players.length) / 2, 1.1, 1.3), scene),
    surround(floor, place, shapes) {
      const player = /** @type {PlayerView} */ (scene.players[place]);
      const [{ hold, next }, row] = [player.board, floor.at(0, -ROWS - 3.2)];
      if (hold) row.fill([0, -0.8, 2.4, 1.6], BOX, 0.75);
      if (hold?.piece)
        piece(row.at(1.2, 0, 0.5), shapes[hold.piece], hold.isUsable ? hold.piece : "x");
      next
        .slice(0, 3)
        .forEach((kind, at) => piece(row.at(4.2 + 2.3 * at, 0, 0.5), shapes[kind], kind));
      nameplate(floor, { ...player, ping: null });
      const stats = statsOf(scene, player.board);
      stats.forEach((each, at) =>
        stat(floor.at((COLUMNS * (at + 0.5)) / stats.length, 2.3, 1.15), each, "center", 2.2),
      );
    },
  };
}

/**
 * One board that fills the screen. All else is in a column beside it, and so is the opponent.
 * @param {Scene} scene
 * @param {boolean} [hasStats] Whether the foot of that column is free for them.
 * @returns {Layout}
 */
export function focused(scene, hasStats = true) {
  const [column, scale] = [COLUMNS + 0.35, 0.68];
  return {
    width: 14.3,
    height: 22.3,
    floor: (pen, place) => (place === 0 ? pen.at(0.75, 22.05) : pen.at(0.9 + column, 22.05, 0.28)),
    callout: (floor, place) => (place === 0 ? overTheField(floor) : null),
    surround(floor, place, shapes) {
      const { name, board } = /** @type {PlayerView} */ (scene.players[place]);
      if (place > 0)
        return floor
          .at(COLUMNS / 2, -ROWS - 1.6)
          .write(name, 1.7, floor.palette.tone("plain"), { width: COLUMNS + 1, outlined: true });
      holdBox(floor.at(column, -ROWS - 1.9, scale), board, shapes);
      box(floor.at(column, -ROWS + 0.9, scale), "NEXT", board.next, shapes);
      const lower = floor.at(column + 1.5, -8.3);
      if (scene.players.length > 1) {
        lower.at(0, 0.6).write(score(scene), 0.85, floor.palette.tone("strong"), { width: 3 });
      } else if (hasStats) {
        statsOf(scene, board)
          .slice(0, 6)
          .forEach((each, row) => stat(lower.at(0, 0.3 + 1.35 * row, 0.78), each, "center", 3.8));
      }
    },
  };
}
