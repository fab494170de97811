// The address and QR code that a TV shows.

import { byId } from "./dom.js";

/**
 * @param {string} url
 * @param {string[]} code Rows of modules, with a space for a light one.
 */
export function showInvitation(url, code) {
  byId("url").textContent = url;
  const canvas = byId("code", HTMLCanvasElement);
  Object.assign(canvas, { width: code.length, height: code.length, hidden: !code.length });
  const context = canvas.getContext("2d");
  code.forEach((row, y) =>
    [...row].forEach((module, x) => module !== " " && context?.fillRect(x, y, 1, 1)),
  );
}
