// The small parts that every screen uses.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { Button, Hint, Listing, Text } from "../generated/module.js" */
import { dropFocus, h } from "../dom.js";
import { qrCode } from "../generated/module.js";
import { labels } from "../labels.js";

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
 * @param {Partial<Button> & {id: number, label: string}} button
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
      meaning: id,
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
 * A name that opens what it names.
 * @param {Client} client
 * @param {Partial<Button> & {id: number, label: string}} action
 * @returns {View}
 */
export function link(client, action) {
  const view = button(client, action, "link");
  return { ...view, props: { ...view.props, class: "name" } };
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
 * @param {View} button
 * @param {string | null} key It is shown beside the label, if it is a single sign.
 * @returns {View}
 */
export function withKey(button, key) {
  const hint = key?.length === 1 && h("kbd", { "aria-hidden": "true" }, key);
  return { ...button, children: [...button.children, hint && " ", hint] };
}

/**
 * Buttons of which the primary one is the chosen one.
 * @param {Client} client
 * @param {Button[]} all
 * @returns {View | false}
 */
export function choice(client, all) {
  const option = (/** @type {Button} */ each) => {
    const view = button(client, { ...each, isPrimary: false });
    return { ...view, props: { ...view.props, "aria-pressed": `${each.isPrimary}` } };
  };
  return all.length > 0 && h("div", { class: "choice" }, all.map(option));
}

/**
 * @param {Listing} listing
 * @returns {View}
 */
export function listing({ title, lines }) {
  return h(
    "section",
    { class: "listing" },
    h("h2", {}, title),
    lines.map((line) => toned(line)),
  );
}

/**
 * @param {Hint[]} keys
 * @returns {View | false}
 */
export function keyList(keys) {
  const items = keys.map(({ key, action }) => h("li", {}, h("kbd", {}, key), action));
  return keys.length > 0 && h("ul", { class: "keys", "aria-label": labels.keys }, items);
}

/** @type {{link: string, viewBox: string, d: string} | null} */
let lastCode = null;

/**
 * @param {string} link
 * @returns {View}
 */
export function code(link) {
  if (lastCode?.link !== link) {
    const modules = [...qrCode(link)];
    const side = Math.sqrt(modules.length);
    const squares = modules.map((isDark, at) =>
      isDark ? `M${at % side} ${Math.floor(at / side)}h1v1h-1z` : "",
    );
    const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side + 2 * QUIET_ZONE} ${side + 2 * QUIET_ZONE}`;
    lastCode = { link, viewBox, d: squares.join("") };
  }
  const { viewBox, d } = lastCode;
  return h(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": labels.qrCode },
    h("path", { d }),
  );
}

/**
 * A link to scan or to type.
 * @param {string} link
 * @param {string} title
 * @returns {View}
 */
export function wayIn(link, title) {
  const parts = link.split(/(?=[#&])/).flatMap((part) => [part, h("wbr", {})]);
  return h(
    "section",
    { class: "way-in" },
    code(link),
    h("div", {}, h("h2", {}, title), h("p", {}, parts)),
  );
}
