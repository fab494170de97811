// The small parts that every screen uses.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { Button, Hint, Text } from "../generated/module.js" */
import { dropFocus, h } from "../dom.js";
import { qrCode } from "../generated/module.js";

/** A scanner needs this many light modules around a code. */
const QUIET_ZONE = 4;

/**
 * @param {Text} text
 * @param {string} [tag]
 * @returns {View}
 */
export function toned({ text, tone, highlighted }, tag = "p") {
  return h(
    tag,
    {
      class: `${typeof tone === "string" ? tone : `piece-${tone.piece}`}${highlighted ? " highlighted" : ""}`,
    },
    text,
  );
}

/**
 * @param {Client} client
 * @param {Button} button
 * @param {string} [key] One that stays the same as its label changes, so that it keeps the focus.
 * @returns {View}
 */
export function button(
  client,
  { id, label, description, isPrimary },
  key = isPrimary ? "primary" : `button ${id}`,
) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    // After a click, Space is for the board again. Someone who came by Tab stays where they are.
    if (event.detail > 0 && !document.querySelector("dialog[open]")) dropFocus();
    client.press(id);
  };
  return h(
    "button",
    {
      key,
      type: "button",
      class: isPrimary && "primary",
      "aria-label": description,
      title: description,
      onclick,
    },
    label,
  );
}

/**
 * @param {Client} client
 * @param {Button[]} all
 * @returns {View | false}
 */
export function buttons(client, all) {
  return (
    all.length > 0 &&
    h(
      "div",
      { class: "buttons" },
      all.map((each) => button(client, each)),
    )
  );
}

/**
 * @param {Hint[]} keys
 * @returns {View | false}
 */
export function keyList(keys) {
  const items = keys.map(({ key, action }) => h("li", {}, h("kbd", {}, key), action));
  return keys.length > 0 && h("ul", { class: "keys", "aria-label": "Keys" }, items);
}

/** @type {{link: string, view: View} | null} */
let lastCode = null;

/**
 * @param {string} link
 * @returns {View}
 */
export function code(link) {
  if (lastCode?.link === link) return lastCode.view;
  const modules = [...qrCode(link)];
  const side = Math.sqrt(modules.length);
  const squares = modules.map((isDark, at) =>
    isDark ? `M${at % side} ${Math.floor(at / side)}h1v1h-1z` : "",
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side + 2 * QUIET_ZONE} ${side + 2 * QUIET_ZONE}`;
  const view = h(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "The link as a QR code" },
    h("path", { d: squares.join("") }),
  );
  lastCode = { link, view };
  return view;
}

/**
 * A link to scan or to type.
 * @param {string} link
 * @returns {View[]}
 */
export function wayIn(link) {
  const parts = link.split(/(?=[#&])/).flatMap((part) => [part, h("wbr", {})]);
  return [code(link), h("div", {}, h("h2", {}, "To play, open"), h("p", {}, parts))];
}
