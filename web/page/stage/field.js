// The field of one board: its walls, its blocks, the garbage meter and what is written over it.

/** @import { BoardView } from "../generated/module.js" */
/** @import { Pen } from "./pen.js" */

export const [COLUMNS, ROWS, SPAWN_ROWS] = [10, 20, 2];
const WALL = 0.12;

/**
 * @param {Pen} floor At the field's lower left corner.
 * @param {BoardView} board
 */
export function drawField(floor, board) {
  const { palette } = floor;
  const red = palette.tone("bad");
  const wall = board.isInDanger ? red : "#8b93b3";
  for (const x of [-WALL, COLUMNS]) floor.fill([x, -ROWS, WALL, ROWS + WALL], wall);
  floor.fill([0, 0, COLUMNS, WALL], wall);
  floor.picture([0, -ROWS, COLUMNS, ROWS], board.isInDanger ? "danger" : "calm");

  board.rows.forEach((row, y) => {
    const kinds = board.hasLost ? row.replace(/[^.]/g, "x") : row;
    floor
      .at(0, -y)
      .group([0, -1, COLUMNS, 1], `row ${kinds}`, (pen) =>
        [...kinds].forEach((kind, x) => kind === "." || pen.block(x, 0, kind)),
      );
  });
  for (const { x, y, piece, isLater } of board.marks) {
    const colour = piece ? palette.block(piece) : "#ffffff";
    if (!piece) floor.block(x, y, "#", true);
    const inset = piece ? 0.04 : 0.35;
    floor.fill([x + inset, inset - y - 1, 1 - 2 * inset, 1 - 2 * inset], colour, piece ? 0.3 : 1);
    if (piece && isLater) floor.at(x + 0.5, -y - 0.47).write(piece, 0.5, colour);
    else if (piece) floor.at(x + 0.5, -y - 0.5).disc(0.2, "#ffffff", 0.9);
  }
  if (board.falling) {
    const { piece, cells, ghost } = board.falling;
    for (const [x, y] of ghost ?? []) if (y < ROWS + SPAWN_ROWS) floor.block(x, y, piece, true);
    for (const [x, y] of cells) if (y < ROWS + SPAWN_ROWS) floor.block(x, y, piece);
  }

  // Garbage that is still on its way is thinner as well as paler.
  const [pending, coming] = [
    Math.min(ROWS, board.pending),
    Math.min(ROWS, board.pending + board.inFlight),
  ];
  floor.fill([-0.62, -ROWS, 0.42, ROWS + WALL], "#05060c", 0.7);
  floor.fill([-0.51, -coming, 0.2, coming], palette.tone("warning"));
  for (let y = 0; y < pending; y++) floor.fill([-0.62, -y - 0.94, 0.42, 0.94], red);
}

/**
 * @param {Pen} floor
 * @param {BoardView} board
 */
export function drawBanner(floor, { banner, countdown }) {
  const middle = floor.at(COLUMNS / 2, -ROWS * 0.6);
  if (countdown !== null)
    middle.write(`${countdown}`, 5, floor.palette.tone("warning"), { outlined: true });
  if (!banner) return;
  middle.fill([-COLUMNS / 2, -1.3, COLUMNS, 2.5], "#05060c", 0.82);
  middle.write(banner.text, 1.4, floor.palette.tone(banner.tone), { width: COLUMNS - 0.6 });
}
