// The canvas: both boards under their names and the score, at the largest size that fits.

/** @import { Cells, Duel, Own } from "./types.js" */
import { byId } from "./dom.js";
import { Pen, SIZES, drawBoard } from "./board.js";

const HEADER = 2.6;
const canvas = byId("scene", HTMLCanvasElement);

/** @type {{duel: Duel | null, own: Own | null, shapes: Record<string, Cells>}} */
const scene = { duel: null, own: null, shapes: {} };
let isQueued = false;

/**
 * Changes what is shown. It is drawn with the next frame of the display.
 * @param {Partial<typeof scene>} changes
 */
export function show(changes) {
  Object.assign(scene, changes);
  if (!isQueued) requestAnimationFrame(draw);
  isQueued = true;
}

function draw() {
  isQueued = false;
  const { duel, own, shapes } = scene;
  canvas.classList.toggle("empty", !duel);
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!duel || !context) return void (canvas.ariaLabel = "No match is on");

  const unitFor = (/** @type {{width: number, height: number}} */ size) =>
    Math.floor(Math.min(canvas.width / (2 * size.width), canvas.height / (size.height + HEADER)));
  const wide = unitFor(SIZES.wide) >= unitFor(SIZES.narrow);
  const size = wide ? SIZES.wide : SIZES.narrow;
  const unit = Math.max(1, unitFor(size));
  const pen = new Pen(
    context,
    unit,
    (canvas.width - 2 * size.width * unit) >> 1,
    (canvas.height - (size.height + HEADER) * unit) >> 1,
  );

  // One's own board is on the left, and comes straight from one's own seat.
  const order = own?.seat === 1 ? [1, 0] : [0, 1];
  const described = order.map((seat, side) => {
    const [board, name] = [
      (seat === own?.seat && own.board) || duel.boards[seat],
      duel.names[seat] ?? "",
    ];
    const half = pen.at(side * size.width, 0);
    half
      .at(size.board + 5 + (wide ? 0 : side * 2 - 1), 1.1)
      .write(name, 1.15, "Plain", "center", wide ? 10 : 7);
    if (board) drawBoard(half.at(0, HEADER), board, wide, shapes);
    return `${name}, ${board?.rows.length} rows high, ${board?.rows.filter((row) => row.includes("#")).length} of garbage`;
  });
  const middle = pen.at(size.width + (wide ? 0 : 0.25), 0);
  middle.at(0, 1).write(order.map((seat) => duel.score[seat]).join(" – "), 1.4, "Accent");
  middle
    .at(0, 2.1)
    .write(wide ? `${duel.clock} · first to ${duel.firstTo}` : duel.clock, 0.65, "dim");
  canvas.ariaLabel = `${duel.clock}. ${described.join(". ")}`;
}

new ResizeObserver(() => show({})).observe(canvas);
