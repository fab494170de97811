// Where the fields go, with the hold, the previews, the names and the stats around them.

/** @import { BoardView, Cells, Piece, PlayerView, Scene, Stat } from "../generated/module.js" */
/** @import { Align, Area, Pen } from "./pen.js" */
import { labels } from "../labels.js";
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
  const comfortable = COMFORTABLE_CELL + (height > width ? 6 : 0);
  // A later layout leaves something out, so it has to give much larger boards.
  return candidates(scene).reduce((best, other) =>
    cell(best) < comfortable && cell(other) > 1.1 * cell(best) ? other : best,
  );
}

/**
 * @param {Scene} scene
 * @returns {Layout[]} The one that shows the most comes first.
 */
function candidates(scene) {
  if (scene.isForTv) return [pair(scene), narrow(scene)];
  if (scene.hasOwnBoard || scene.players.length === 1) return [wide(scene), focused(scene)];
  return scene.caption
    ? [wide(scene), pair(scene), narrow(scene)]
    : [comparison(scene), narrow(scene)];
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
 * @param {{isUsable?: boolean, titleSize?: number}} [style]
 */
function box(pen, title, pieces, shapes, { isUsable = true, titleSize = 0.6 } = {}) {
  if (pieces.length === 0) return;
  pen.fill([0, 0, 4.4, 1.3 + 2.5 * pieces.length], BOX, 0.75);
  pen.at(2.2, 0.6).write(title, titleSize, pen.palette.tone("dim"), { width: 4.2 });
  pieces.forEach(
    (kind, place) =>
      kind && piece(pen.at(2.2, 2.35 + 2.5 * place, 0.9), shapes[kind], isUsable ? kind : "x"),
  );
}

/**
 * @param {Pen} pen
 * @param {BoardView} board
 * @param {Shapes} shapes
 * @param {number} [titleSize]
 */
function holdBox(pen, { hold }, shapes, titleSize) {
  box(pen, labels.holdBox, hold ? [hold.piece] : [], shapes, {
    isUsable: hold?.isUsable,
    titleSize,
  });
}

/**
 * The hold over the previews, in a column 3 wide and 12.2 high.
 * @param {Pen} pen At its upper left corner.
 * @param {BoardView} board
 * @param {Shapes} shapes
 */
function pieceColumn(pen, board, shapes) {
  const [scale, titleSize] = [0.68, 0.95];
  holdBox(pen.at(0, 0, scale), board, shapes, titleSize);
  box(pen.at(0, 2.8, scale), labels.nextBox, board.next, shapes, { titleSize });
}

/**
 * @param {Scene} scene
 * @param {BoardView} board
 * @returns {Stat[]}
 */
function statsOf(scene, { rates, handicap, showsStats }) {
  if (!showsStats) return [];
  return scene.stats.length > 0
    ? [...scene.stats, rates[0]]
    : [...rates, ...(handicap ? [handicap] : [])];
}

/**
 * @param {Pen} pen
 * @param {Stat} stat
 * @param {Align} align
 * @param {number} width
 * @param {number} [labelSize]
 */
function stat(pen, { label, value, tone }, align, width, labelSize = 0.52) {
  pen.write(label.toUpperCase(), labelSize, pen.palette.tone("dim"), { align, width });
  pen.at(0, 0.56 + labelSize / 2).write(value, 0.92, pen.palette.tone(tone), { align, width });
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
 * @param {number} [size]
 */
function nameplate(floor, { name, team, ping }, size = 0.95) {
  floor
    .at(COLUMNS / 2, 0.57 + size / 2)
    .write(
      team ? `${name} (${team.text})` : name,
      size,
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
      box(floor.at(COLUMNS + 0.4, -ROWS), labels.nextBox, player.board.next, shapes);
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
      box(floor.at(COLUMNS + 0.4, -ROWS + 3.9, 0.9), labels.nextBox, player.board.next, shapes);
    },
  };
}

/**
 * Boards side by side and as high as can be, for a TV or a phone on its side.
 * @param {Scene} scene
 * @returns {Layout}
 */
function pair(scene) {
  const [each, column] = [14.6, COLUMNS + 0.35];
  return {
    width: each * scene.players.length,
    height: 24.4,
    floor: (pen, place) => pen.at(each * place + 0.9, 22.1),
    callout: overTheField,
    heading(pen) {
      const between = pen.at(0.9 + column + 1.8, 0);
      between.at(0, 1).write(scene.caption, 0.8, pen.palette.tone("dim"), { width: 10 });
      between.at(0, 23.3).write(score(scene), 1.5, pen.palette.tone("strong"), { width: 4 });
    },
    surround(floor, place, shapes) {
      const player = /** @type {PlayerView} */ (scene.players[place]);
      pieceColumn(floor.at(column, -ROWS), player.board, shapes);
      statsOf(scene, player.board)
        .slice(0, 3)
        .forEach((each, row) =>
          stat(floor.at(column + 1.5, 2.2 * row - 6), each, "center", 3, 0.75),
        );
      nameplate(floor, { ...player, ping: null }, 1.35);
    },
  };
}

/**
 * Boards side by side on an upright screen, with their pieces above them. A match has its score
 * above those, and its stats below.
 * @param {Scene} scene
 * @returns {Layout}
 */
function narrow(scene) {
  const [each, isMatch] = [11.3, scene.caption !== ""];
  return {
    width: each * scene.players.length,
    height: isMatch ? 31.2 : 25.6,
    floor: (pen, place) => pen.at(each * place + 0.9, isMatch ? 27 : 23.8),
    callout: (floor) => (isMatch ? overTheField(floor) : null),
    heading: (pen) =>
      isMatch && scoreboard(pen.at((each * scene.players.length) / 2, 1, 1.3), scene),
    surround(floor, place, shapes) {
      const player = /** @type {PlayerView} */ (scene.players[place]);
      const [{ hold, next }, row] = [player.board, floor.at(0, -ROWS - 2.9)];
      if (hold) row.fill([0, -0.8, 2.4, 1.6], BOX, 0.75);
      if (hold?.piece)
        piece(row.at(1.2, 0, 0.5), shapes[hold.piece], hold.isUsable ? hold.piece : "x");
      next
        .slice(0, 3)
        .forEach((kind, at) => piece(row.at(4.2 + 2.3 * at, 0, 0.5), shapes[kind], kind));
      nameplate(floor, { ...player, ping: null });
      const stats = isMatch ? statsOf(scene, player.board) : [];
      stats.forEach((each, at) =>
        stat(floor.at((COLUMNS * (at + 0.5)) / stats.length, 2.3), each, "center", 2.3, 0.7),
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
  const column = COLUMNS + 0.35;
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
          .write(name, 2.3, floor.palette.tone("plain"), { width: COLUMNS + 1, outlined: true });
      pieceColumn(floor.at(column, -ROWS - 1.9), board, shapes);
      const lower = floor.at(column + 1.5, -8.3);
      if (scene.players.length > 1) {
        lower.at(0, 0.6).write(score(scene), 0.85, floor.palette.tone("strong"), { width: 3 });
      } else if (hasStats) {
        statsOf(scene, board)
          .slice(0, 5)
          .forEach((each, row) =>
            stat(lower.at(0, 1.8 * row - 0.6, 0.9), each, "center", 3.4, 0.7),
          );
      }
    },
  };
}
