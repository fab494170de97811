// Drawing on the board with a mouse or a finger, in the editor.

/** @import { Client } from "../client.js" */
/** @import { Stage } from "../stage/stage.js" */
import { byId } from "../dom.js";

/**
 * @param {Client} client
 * @param {Stage} stage
 */
export function listenToBrush(client, stage) {
  const canvas = byId("scene");
  /** @type {[number, number] | null} The cell that a stroke has come to. */
  let last = null;
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    const [cell, from] = [stage.cellAt(event), event.type === "pointermove" ? last : null];
    const isDrawing = event.buttons > 0 && document.body.classList.contains("editing");
    last = isDrawing ? (cell ?? from) : null;
    if (!isDrawing || !cell) return;
    // A quick stroke is reported only every few cells.
    const [[x, y], [fromX, fromY]] = [cell, from ?? cell];
    const steps = Math.max(1, Math.abs(x - fromX), Math.abs(y - fromY));
    client.act((app) => {
      for (let step = 1; step <= steps; step++) {
        const along = (/** @type {number} */ a, /** @type {number} */ b) =>
          Math.round(a + ((b - a) * step) / steps);
        app.paint(along(fromX, x), along(fromY, y), from !== null);
      }
    });
  };
}
