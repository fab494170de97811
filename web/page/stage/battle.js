// Where a battle's parts go: one board in full or none, the small boards, and the news.

/** @import { BattleView, Scene, Text } from "../generated/module.js" */
/** @import { Layout } from "./layouts.js" */
/** @import { Align, Area, Pen } from "./pen.js" */

import { COLUMNS } from "./field.js";
import { COMFORTABLE_CELL, focused, wide } from "./layouts.js";

/** Beside a board with all that is around it, the small ones get at least this many cells. */
const MIN_BESIDE = 12;
/** The grid of all is laid out in cells of at least this many CSS pixels, for the sake of its words. */
const MIN_GRID_CELL = 20;

/**
 * @param {Scene} scene
 * @param {BattleView} battle
 * @param {number} width In CSS pixels.
 * @param {number} height
 * @returns {Layout}
 */
export function battleLayout(scene, battle, width, height) {
  const usual = wide(scene);
  if (scene.players.length === 0) {
    const cell = Math.max(MIN_GRID_CELL, height / usual.height);
    return beside(usual, scene, battle, width / cell, height / cell);
  }
  const cell = Math.min(height / usual.height, width / (usual.width + MIN_BESIDE));
  if (cell >= COMFORTABLE_CELL && width > height)
    return beside(usual, scene, battle, width / cell, usual.height);
  const close = focused(scene, false);
  const across = width / Math.min(width / close.width, height / close.height);
  return across >= close.width + MIN_BESIDE / 2
    ? beside(close, scene, battle, across, close.height)
    : cornered(close, scene, battle, across);
}

/**
 * @param {Pen} pen
 * @param {Text[]} lines
 * @param {number} size
 * @param {Align} align
 * @param {number} width
 */
function column(pen, lines, size, align, width) {
  lines.forEach(({ text, tone, highlighted }, line) =>
    pen
      .at(0, 1.2 * size * line)
      .write(text, highlighted ? 1.1 * size : size, pen.palette.tone(tone), {
        align,
        width,
        outlined: true,
      }),
  );
}

/**
 * @param {string} text
 * @returns {Text}
 */
function dim(text) {
  return { text, tone: "dim", highlighted: false };
}

/**
 * @param {BattleView} battle
 * @returns {Text[]}
 */
function aim({ targeting, knockouts }) {
  return [
    ...(targeting ? [{ ...targeting, text: `▸ ${targeting.text}` }] : []),
    dim(`${knockouts} KO`),
  ];
}

/**
 * The small boards fill what is to the right of a layout, under a heading and over the call-outs.
 * @param {Layout} layout
 * @param {Scene} scene
 * @param {BattleView} battle
 * @param {number} width In cells, with the layout.
 * @param {number} height
 * @returns {Layout}
 */
function beside(layout, scene, battle, width, height) {
  const left = scene.players.length > 0 ? layout.width : 0;
  const room = width - left;
  /** @type {Area} */
  const smallBoards = [left, 2.2, room, height - 3.5];
  return {
    ...layout,
    width,
    height,
    smallBoards,
    heading(pen) {
      const each = Math.min(8, room / battle.tally.length);
      battle.tally.forEach((count, at) =>
        column(
          pen.at(left + room / 2 + each * (at + 0.5 - battle.tally.length / 2), 0.75),
          [count],
          0.9,
          "center",
          each - 0.3,
        ),
      );
      const isFollowing = scene.players.length > 0;
      column(
        pen.at(left + room * (isFollowing ? 0.72 : 0.5), 1.7),
        [dim(scene.caption)],
        0.55,
        "center",
        room / 2,
      );
      if (isFollowing) {
        const text = aim(battle)
          .map(({ text }) => text)
          .join(" · ");
        column(
          pen.at(left + room * 0.28, 1.7),
          [{ text, tone: "accent", highlighted: false }],
          0.65,
          "center",
          room * 0.4,
        );
      }
      const callouts = battle.callouts.slice(0, Math.max(1, Math.floor(room / 9)));
      callouts.forEach((callout, at) =>
        column(
          pen.at(left + (room * (at + 0.5)) / callouts.length, height - 0.7),
          [callout],
          0.75,
          "center",
          room / callouts.length - 0.4,
        ),
      );
    },
  };
}

/**
 * On an upright phone the small boards go under the previews, and the words over the board.
 * @param {Layout} layout
 * @param {Scene} scene
 * @param {BattleView} battle
 * @param {number} width In cells.
 * @returns {Layout}
 */
function cornered(layout, { players, hasOwnBoard }, battle, width) {
  const names = hasOwnBoard ? [] : players.map(({ name }) => dim(name));
  const left = COLUMNS + 1;
  return {
    ...layout,
    width,
    smallBoards: [left, 12.6, width - left, layout.height - 12.6],
    heading(pen) {
      column(pen.at(0.75, 0.45), battle.tally, battle.tally.length > 3 ? 0.42 : 0.52, "left", 3);
      column(pen.at(0.75 + COLUMNS, 0.45), [...names, ...aim(battle)], 0.52, "right", 3);
      column(pen.at(0.75 + COLUMNS / 2, 2.7), battle.callouts.slice(0, 1), 0.62, "center", COLUMNS);
    },
  };
}
