// Playing by touch with no buttons. Each finger is followed by itself, so one can rotate while another drags.

/** @import { Client } from "../client.js" */
/** @import { Stage } from "../stage/stage.js" */
import { byId } from "../dom.js";

/** @typedef {{x: number, y: number, time: number}} Point In CSS pixels and milliseconds. */
/**
 * @typedef {object} Stroke
 * @property {Point} start
 * @property {Point[]} trail Where the finger has been of late, with the latest last.
 * @property {number} across How far it has gone beyond its last whole step.
 * @property {number} down
 * @property {boolean} isDrag
 */

/** The piece follows the finger cell for cell, unless cells are smaller than this. */
const MIN_STEP = 20;
const [TAP_DISTANCE, TAP_MS] = [10, 400];
/** Two fingers that land this close together are one tap. */
const TOGETHER_MS = 80;
/** A flick is a finger that leaves at this many pixels a millisecond, over its last moments. */
const [FLICK_SPEED, FLICK_MS] = [0.5, 80];
/** These are pressed or scrolled. */
const CONTROLS = "button, a, input, select, aside, .long-words .words";

/** @type {Map<number, Stroke>} By pointer. */
const strokes = new Map();

/** The piece has locked. A finger that was dragging it must not go on to move or drop the next. */
export function endSwipes() {
  for (const [pointer, { isDrag }] of strokes) if (isDrag) strokes.delete(pointer);
}

/**
 * @param {PointerEvent} event
 * @returns {Point}
 */
function pointOf({ clientX, clientY, timeStamp }) {
  return { x: clientX, y: clientY, time: timeStamp };
}

/**
 * Only the way that the finger mostly goes counts, so that a flick that slants moves nothing sideways.
 * @param {Stroke} stroke
 * @param {Point} to
 * @param {number} step
 * @returns {string[]} The bindings to press.
 */
function drag(stroke, to, step) {
  const from = stroke.trail[stroke.trail.length - 1] ?? stroke.start;
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(across) >= Math.abs(down)) stroke.across += across;
  else stroke.down = Math.max(0, stroke.down + down);
  stroke.trail = [...stroke.trail.filter(({ time }) => to.time - time <= FLICK_MS), to];
  stroke.isDrag ||= Math.hypot(to.x - stroke.start.x, to.y - stroke.start.y) > TAP_DISTANCE;
  const [columns, rows] = [Math.trunc(stroke.across / step), Math.trunc(stroke.down / step)];
  stroke.across -= columns * step;
  stroke.down -= rows * step;
  const sideways = Array(Math.abs(columns)).fill(columns < 0 ? "left" : "right");
  return [...sideways, ...Array(rows).fill("soft_drop")];
}

/**
 * @param {Stroke} stroke
 * @param {Point} end
 * @returns {string[]}
 */
function flick({ trail }, end) {
  const from = trail.find(({ time }) => end.time - time <= FLICK_MS) ?? end;
  const [across, down] = [Math.abs(end.x - from.x), end.y - from.y];
  const least = Math.max(MIN_STEP, across, FLICK_SPEED * (end.time - from.time));
  if (Math.abs(down) < least) return [];
  return [down > 0 ? "hard_drop" : "hold"];
}

/**
 * @param {Stroke} stroke
 * @param {Point} end
 * @param {number} middle Of the board.
 * @returns {string[]}
 */
function tap({ start }, end, middle) {
  if (end.time - start.time > TAP_MS) return [];
  for (const [pointer, other] of strokes) {
    if (other.isDrag || Math.abs(other.start.time - start.time) > TOGETHER_MS) continue;
    strokes.delete(pointer);
    return ["half_turn"];
  }
  return [start.x < middle ? "turn_left" : "turn_right"];
}

/**
 * @param {Client} client
 * @param {Stage} stage
 */
export function listenToSwipes(client, stage) {
  const game = byId("game");
  const press = (/** @type {string[]} */ bindings, /** @type {PointerEvent} */ { timeStamp }) => {
    if (bindings.length === 0) return;
    client.act((app) => {
      for (const name of bindings) for (const isDown of [true, false]) app.touch(name, isDown);
    }, timeStamp);
  };
  game.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.pointerType === "mouse" || !target.closest(".swiping") || target.closest(CONTROLS))
      return;
    // In a battle, a tap on a small board chooses whom to attack.
    if (target.id === "scene" && stage.seatAt(event) !== undefined) return;
    const start = pointOf(event);
    strokes.set(event.pointerId, { start, trail: [start], across: 0, down: 0, isDrag: false });
  });
  game.addEventListener("pointermove", (event) => {
    const stroke = strokes.get(event.pointerId);
    if (stroke) press(drag(stroke, pointOf(event), Math.max(MIN_STEP, stage.cellSize())), event);
  });
  game.addEventListener("pointerup", (event) => {
    const stroke = strokes.get(event.pointerId);
    strokes.delete(event.pointerId);
    if (!stroke) return;
    const end = pointOf(event);
    press(stroke.isDrag ? flick(stroke, end) : tap(stroke, end, stage.middle()), event);
  });
  game.addEventListener("pointercancel", ({ pointerId }) => strokes.delete(pointerId));
}
