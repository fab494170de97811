// The matches that are on, side by side.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { LiveDuelView, SmallBoard, ThemeName } from "../generated/module.js" */
import { h } from "../dom.js";
import { COLUMNS, ROWS } from "../stage/field.js";
import { blockColour } from "../stage/palette.js";

/**
 * @param {SmallBoard} board
 * @param {ThemeName} theme
 * @returns {View}
 */
function picture({ rows, threat, isInDanger }, theme) {
  /** @type {Map<string, string>} */
  const paths = new Map();
  rows.forEach((row, y) => {
    for (const { 0: kind, index } of row.matchAll(/[^.]/g))
      paths.set(kind, `${paths.get(kind) ?? ""}M${index} ${ROWS - 1 - y}h.94v.94h-.94z`);
  });
  return h(
    "svg",
    { viewBox: `-.6 0 ${COLUMNS + 0.6} ${ROWS}`, "aria-hidden": "true" },
    h("rect", { width: COLUMNS, height: ROWS, fill: isInDanger ? "#3a0c15" : "#070810" }),
    h("path", { d: `M-.6 ${ROWS}h.4v-${Math.min(threat, ROWS)}h-.4z`, fill: "#ff6672" }),
    [...paths].map(([kind, d]) => h("path", { key: kind, d, fill: blockColour(theme, kind) })),
  );
}

/**
 * @param {Client | null} client Without one, none can be picked to watch.
 * @param {LiveDuelView[]} duels
 * @param {ThemeName} theme
 * @returns {View | false}
 */
export function duelGrid(client, duels, theme) {
  const duel = (
    /** @type {LiveDuelView} */ { room, title, headToHead, score, description, boards },
  ) =>
    h(
      client ? "button" : "div",
      {
        key: room,
        title: client && description,
        onclick: client && (() => client.act((app) => app.watchRoom(room))),
      },
      h("small", {}, h("b", {}, score), ` ${title}`, headToHead && ` · ${headToHead}`),
      boards.map(({ name }) => h("span", {}, name)),
      boards.map((board) => picture(board, theme)),
    );
  return (
    duels.length > 0 && h("div", { class: "duels", "--columns": duels.length }, duels.map(duel))
  );
}
