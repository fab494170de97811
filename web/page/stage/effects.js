// What moves besides the pieces. An effect is a function of its age, so a dropped frame changes nothing.

/** @import { BoardCue, Cells } from "../generated/module.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Whose } from "./stage.js" */
import { labels } from "../labels.js";
import { COLUMNS, ROWS } from "./field.js";

/**
 * @typedef {object} Effect
 * @property {number} millis
 * @property {(floor: Pen, age: number, target: Pen | undefined) => void} [draw] Its age runs from 0 to 1.
 * @property {(age: number) => [number, number]} [shift] How far it moves its whole field, in cells.
 */

/** @param {number} age */
const eased = (age) => 1 - (1 - age) ** 3;
/** @param {number} reach */
const spread = (reach) => (Math.random() * 2 - 1) * reach;

/**
 * @param {BoardCue} cue
 * @param {Whose} whose
 * @returns {Effect[]}
 */
export function effectsOf(cue, whose) {
  switch (cue.kind) {
    case "lock":
      // An opponent's every piece would only draw the eye from one's own.
      if (whose === "opponent") return [];
      return [
        flash(cue.cells),
        ...(cue.dropped > 0 ? [trail(cue.cells, cue.piece, cue.dropped), bounce(0.16)] : []),
      ];
    case "spin":
      return [ring(cue.cells, cue.piece)];
    case "clear": {
      const places = cue.rows.flatMap((y) =>
        Array.from({ length: COLUMNS }, (_, x) => /** @type {[number, number]} */ ([x, y])),
      );
      return [
        wipe(cue.rows),
        sparks(places, cue.isDifficult ? "IJLSTZO" : "I", cue.isDifficult ? 7 : 3.5),
        ...(cue.isDifficult ? [shake(0.14)] : []),
        ...(cue.isAllClear ? [glow("#ffe9a0", 700), confetti()] : []),
      ];
    }
    case "knockout":
      return [glow("#7be08a", 400)];
    case "attack":
      return [bolt(cue.lines)];
    case "garbage":
      return [surge(cue.rows), shake(Math.min(0.1 + 0.05 * cue.rows, 0.4))];
    case "danger":
      return [glow("#ff3040", 600)];
    case "go":
      return [
        {
          millis: 450,
          draw: (floor, age) =>
            floor
              .at(COLUMNS / 2, -ROWS * 0.6)
              .write(labels.go, 4 + age, floor.palette.tone("good"), { opacity: 0.8 * (1 - age) }),
        },
      ];
    case "topOut":
      return [glow("#ff3040", 500), shake(0.5)];
    case "win":
      return [confetti()];
    default:
      return [];
  }
}

/**
 * @param {Cells} cells
 * @returns {Effect}
 */
function flash(cells) {
  return {
    millis: 160,
    draw: (floor, age) =>
      cells.forEach(([x, y]) => floor.fill([x, -y - 1, 1, 1], "#ffffff", 0.65 * (1 - age))),
  };
}

/**
 * @param {Cells} cells
 * @param {string} piece
 * @param {number} rows
 * @returns {Effect}
 */
function trail(cells, piece, rows) {
  const tops = cells.filter(
    ([x, y]) => !cells.some(([otherX, otherY]) => otherX === x && otherY > y),
  );
  const draw = (/** @type {Pen} */ floor, /** @type {number} */ age) => {
    const length = Math.min(rows, 12) * (1 - 0.6 * eased(age));
    for (const [x, y] of tops)
      floor.fade([x, -y - 1 - length, 1, length], floor.palette.block(piece), 0.45 * (1 - age));
  };
  return { millis: 200, draw };
}

/**
 * @param {number} depth
 * @returns {Effect}
 */
function bounce(depth) {
  return { millis: 170, shift: (age) => [0, depth * Math.sin(Math.PI * Math.sqrt(age))] };
}

/**
 * @param {number} reach
 * @returns {Effect}
 */
function shake(reach) {
  return {
    millis: 280,
    shift: (age) => [
      reach * (1 - age) * Math.sin(age * 26),
      0.5 * reach * (1 - age) * Math.sin(age * 19),
    ],
  };
}

/**
 * @param {Cells} cells
 * @param {string} piece
 * @returns {Effect}
 */
function ring(cells, piece) {
  const mean = (/** @type {0 | 1} */ axis) =>
    cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length + 0.5;
  const draw = (/** @type {Pen} */ floor, /** @type {number} */ age) => {
    const [middle, colour] = [floor.at(mean(0), -mean(1)), floor.palette.block(piece)];
    for (const start of [5 * age, 5 * age + Math.PI])
      middle.arc(1 + 3 * eased(age), 0.45 * (1 - age), colour, 1 - age, [start, start + 2.4]);
  };
  return { millis: 450, draw };
}

/**
 * @param {number[]} rows
 * @returns {Effect}
 */
function wipe(rows) {
  const draw = (/** @type {Pen} */ floor, /** @type {number} */ age) => {
    const [height, beyond] = [1 - eased(age), 0.8 * eased(age)];
    for (const y of rows)
      floor.fill(
        [-beyond, -y - 0.5 - height / 2, COLUMNS + 2 * beyond, height],
        "#ffffff",
        0.9 * (1 - age),
      );
  };
  return { millis: 260, draw };
}

/**
 * @param {[number, number][]} places
 * @param {string} pieces Whose colours they have.
 * @param {number} speed
 * @param {number} [millis]
 * @returns {Effect}
 */
function sparks(places, pieces, speed, millis = 600) {
  const all = places.map(([x, y], number) => ({
    x: x + 0.5,
    y: -y - 0.5,
    across: spread(speed),
    up: spread(speed) + speed / 2,
    kind: pieces.charAt(number % pieces.length),
  }));
  const draw = (/** @type {Pen} */ floor, /** @type {number} */ age) => {
    const size = 0.34 * (1 - age * age);
    for (const { x, y, across, up, kind } of all) {
      floor.fill(
        [x + across * eased(age) * 0.5, y - up * eased(age) * 0.5 + 3 * age * age, size, size],
        floor.palette.block(kind),
      );
    }
  };
  return { millis, draw };
}

/** @returns {Effect} */
function confetti() {
  return sparks(
    Array.from({ length: 70 }, () => [COLUMNS / 2 + spread(2), ROWS * 0.6 + spread(1)]),
    "IJLSTZO",
    13,
    1400,
  );
}

/**
 * @param {string} colour
 * @param {number} millis
 * @returns {Effect}
 */
function glow(colour, millis) {
  return {
    millis,
    draw: (floor, age) => floor.fill([0, -ROWS, COLUMNS, ROWS], colour, 0.22 * (1 - age)),
  };
}

/**
 * @param {number} rows
 * @returns {Effect}
 */
function surge(rows) {
  const height = Math.min(rows + 2, ROWS);
  return {
    millis: 350,
    draw: (floor, age) => floor.fade([0, -height, COLUMNS, height], "#ff3040", 0.7 * (1 - age)),
  };
}

/**
 * An attack, on its way to the other board's meter.
 * @param {number} lines
 * @returns {Effect}
 */
function bolt(lines) {
  /** @type {Effect["draw"]} */
  const draw = (floor, age, target) => {
    if (!target) return;
    const [from, to] = [floor.at(COLUMNS / 2, -ROWS * 0.35), target.at(-0.4, -1.5)];
    const [across, down] = [(to.left - from.left) / from.unit, (to.top - from.top) / from.unit];
    const size = Math.min(0.3 + 0.07 * lines, 0.9);
    for (let behind = 7; behind >= 0; behind--) {
      const along = Math.max(0, age - 0.025 * behind) ** 1.6;
      const middle = from.at(across * along, down * along - 5 * Math.sin(Math.PI * along));
      if (behind) middle.disc(size * (1.25 - 0.13 * behind), "#ff8a3d", 0.6 - 0.07 * behind);
      else middle.disc(size * 0.8, "#fff6dc", 1);
    }
  };
  return { millis: 480, draw };
}
