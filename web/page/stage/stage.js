// The canvas. It is drawn in the next frame after a change, and then only while an effect runs.

/** @import { BoardCue, Look, Scene, SceneChange } from "../generated/module.js" */
/** @import { Effect } from "./effects.js" */
/** @import { Shapes } from "./layouts.js" */
/** @import { Mark } from "./painter.js" */
import { battleLayout } from "./battle.js";
import { Budget } from "./budget.js";
import { effectsOf } from "./effects.js";
import { COLUMNS, ROWS, drawBanner, drawField } from "./field.js";
import { chooseLayout } from "./layouts.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { Pen } from "./pen.js";
import { SmallBoards } from "./small-boards.js";

/** @typedef {"own" | "opponent" | "watched"} Whose */

/** A fast replay would start more than can be seen, or drawn in a frame. */
const MAX_EFFECTS = 24;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {number} In device pixels: 28 at 1920×1080, which can be read across a room. */
function smallestOnTv() {
  return 28 * Math.min(innerWidth / 1920, innerHeight / 1080) * devicePixelRatio;
}

export class Stage {
  #canvas;
  #shapes;
  #catchUp;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Pick<Look, "theme" | "effects">} */
  #look = { theme: "auto", effects: false };
  /** @type {{painter: Painter, palette: Palette} | null} Without it, the next frame starts afresh. */
  #kit = null;
  /** In CSS pixels. */
  #size = { width: 0, height: 0 };
  /** @type {{place: number, start: number, effect: Effect}[]} */
  #effects = [];
  #budget = new Budget();
  #smallBoards = new SmallBoards();
  /** @type {number | null} When the last frame began, if it left an effect running. */
  #animatedAt = null;
  #isQueued = false;
  /** Whether the frame that is queued has to catch up first. */
  #isBehind = false;
  #hasCard = false;
  /** @type {Pen | undefined} At the lower left corner of the first field, as it was last drawn. */
  #floor;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Shapes} shapes
   * @param {() => void} catchUp It may `show` a scene and `react` to cues.
   */
  constructor(canvas, shapes, catchUp) {
    this.#canvas = canvas;
    this.#shapes = shapes;
    this.#catchUp = catchUp;
    new ResizeObserver(([entry]) => {
      this.#size = entry?.contentRect ?? this.#size;
      this.#draw();
    }).observe(canvas);
    canvas.addEventListener("contextrestored", () => this.#startAfresh());
  }

  /** @param {Look} look */
  setLook(look) {
    if (look.theme !== this.#look.theme) this.#startAfresh();
    this.#look = look;
  }

  /** @param {boolean} hasCard Whether one is over the boards, where it would cut their banners in half. */
  setCard(hasCard) {
    if (hasCard !== this.#hasCard) this.#queue();
    this.#hasCard = hasCard;
  }

  /** The scene may have changed. If a frame is on its way already, that one looks. */
  refresh() {
    if (this.#isQueued) this.#isBehind = true;
    else this.#catchUp();
  }

  /** @param {SceneChange} change */
  show(change) {
    const { scene, description } = change;
    this.#smallBoards.update(change);
    if (scene.key !== this.#scene?.key) this.#effects = [];
    if (scene.isForTv !== this.#scene?.isForTv) this.#startAfresh();
    this.#scene = scene;
    if (this.#canvas.ariaLabel !== description) this.#canvas.ariaLabel = description;
    this.#queue();
  }

  /**
   * @param {MouseEvent} event On the canvas.
   * @returns {number | undefined} The seat whose small board is there.
   */
  seatAt({ offsetX, offsetY }) {
    return this.#smallBoards.seatAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio);
  }

  /**
   * @param {MouseEvent} event On the canvas.
   * @returns {[number, number] | null} The column and the row of the first field that are there.
   */
  cellAt({ offsetX, offsetY }) {
    if (!this.#floor) return null;
    const { left, top, unit } = this.#floor;
    const x = Math.floor((offsetX * devicePixelRatio - left) / unit);
    const y = Math.floor((top - offsetY * devicePixelRatio) / unit);
    return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS ? [x, y] : null;
  }

  /** @returns {number} How far the middle of the first field is from the left of the window. */
  middle() {
    const left =
      this.#canvas.getBoundingClientRect().left + (this.#floor?.left ?? 0) / devicePixelRatio;
    return left + (this.cellSize() * COLUMNS) / 2;
  }

  /** @returns {number} Of the first field, in CSS pixels. */
  cellSize() {
    return (this.#floor?.unit ?? 0) / devicePixelRatio;
  }

  /**
   * @param {number} place
   * @returns {Whose}
   */
  whose(place) {
    if (this.#scene?.isForTwo) return "own";
    if (!this.#scene?.hasOwnBoard) return "watched";
    return place === 0 ? "own" : "opponent";
  }

  /**
   * @param {number} place
   * @param {BoardCue} cue
   */
  react(place, cue) {
    if (!this.#look.effects || reducedMotion.matches) return;
    if (cue.kind === "go" && place === 0) this.#budget.relax();
    const start = performance.now();
    const started = effectsOf(cue, this.whose(place))
      .filter((effect) => this.#budget.allows(effect))
      .map((effect) => ({ place, start, effect }));
    this.#effects = [...this.#effects, ...started].slice(-MAX_EFFECTS);
  }

  #startAfresh() {
    this.#kit = null;
    this.#smallBoards.forgetMarks();
    this.#queue();
  }

  #queue() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    requestAnimationFrame((now) => {
      if (this.#animatedAt !== null) this.#budget.countFrame(now - this.#animatedAt);
      if (this.#isBehind) this.#catchUp();
      this.#isQueued = this.#isBehind = false;
      this.#draw();
      this.#animatedAt = this.#isQueued ? now : null;
    });
  }

  #draw() {
    const [canvas, scene] = [this.#canvas, this.#scene];
    const [width, height] = [
      Math.round(this.#size.width * devicePixelRatio),
      Math.round(this.#size.height * devicePixelRatio),
    ];
    if (!scene || width * height === 0) return;
    if (!this.#kit || canvas.width !== width || canvas.height !== height)
      this.#kit = {
        painter: new Painter(canvas, width, height),
        palette: new Palette(this.#look.theme, scene.isForTv ? smallestOnTv() : 0),
      };
    const { painter, palette } = this.#kit;
    painter.paint(scene.players.length > 0 || scene.battle ? this.#frame(scene, palette) : []);
  }

  /**
   * @param {Scene} scene
   * @param {Palette} palette
   * @returns {Mark[]}
   */
  #frame(scene, palette) {
    const [{ width, height }, now] = [this.#canvas, performance.now()];
    this.#effects = this.#effects.filter(({ start, effect }) => now - start < effect.millis);
    const running = this.#effects.map(({ place, start, effect }) => ({
      place,
      effect,
      age: (now - start) / effect.millis,
    }));
    const layout = scene.battle
      ? battleLayout(scene, scene.battle, this.#size.width, this.#size.height)
      : chooseLayout(scene, this.#size.width, this.#size.height);
    const unit = Math.max(1, Math.floor(Math.min(width / layout.width, height / layout.height)));
    const pen = new Pen(
      [],
      palette,
      unit,
      (width - layout.width * unit) >> 1,
      (height - layout.height * unit) >> 1,
    );
    if (layout.smallBoards) this.#smallBoards.draw(pen, pen.box(layout.smallBoards));
    const floors = scene.players.map(({ board }, place) => {
      const still = layout.floor(pen, place);
      const shifts = running
        .filter((each) => each.place === place)
        .map(({ effect, age }) => effect.shift?.(age) ?? [0, 0]);
      const floor = shifts.reduce((floor, [x = 0, y = 0]) => floor.at(x, y), still);
      drawField(floor, board);
      layout.surround(still, place, this.#shapes);
      const callout = layout.callout(still, place);
      board.callout.forEach(({ text, tone, highlighted }, line) =>
        callout?.pen.at(0, line).write(text, highlighted ? 0.98 : 0.85, pen.palette.tone(tone), {
          width: callout.width,
          outlined: true,
        }),
      );
      if (!this.#hasCard) drawBanner(still, board);
      return floor;
    });
    this.#floor = floors[0];
    layout.heading?.(pen);
    for (const { place, effect, age } of running) {
      const floor = floors[place];
      if (floor)
        effect.draw?.(
          floor,
          age,
          floors.find((other) => other !== floor) ?? this.#smallBoards.target(pen),
        );
    }
    if (running.length > 0) this.#queue();
    return pen.marks;
  }
}
