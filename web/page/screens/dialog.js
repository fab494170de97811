// The dialog over the page.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { DialogView, Section } from "../generated/module.js" */
import { byId, h, patch } from "../dom.js";
import { labels } from "../labels.js";
import { charts } from "./charts.js";
import { labelled } from "./fields.js";
import { button, buttons, code, keyList, toned, withKey } from "./parts.js";

/** A menu with more buttons than this has several columns. */
const LONG_MENU = 9;

const dialog = byId("dialog", HTMLDialogElement);

/** A field gives its text as it loses the focus. */
function commitField() {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus();
}

/**
 * @param {Client} client
 * @param {DialogView | null} view
 */
export function showDialog(client, view) {
  if (!view) {
    dialog.close();
    return patch(dialog, []);
  }
  const [before, footerHeight] = [dialog.firstChild, dialog.querySelector("footer")?.clientHeight];
  patch(dialog, [form(client, view)]);
  const count = view.sections.flatMap(({ fields }) => fields).length;
  dialog.classList.toggle(
    "large",
    count > 1 || view.charts !== null || view.buttons.length > LONG_MENU,
  );
  dialog.oncancel = () => {
    commitField();
    client.act((app) => app.closeDialog());
  };
  if (dialog.open && before === dialog.firstChild) {
    // A message takes its space from the rows above it.
    if (dialog.querySelector("footer")?.clientHeight !== footerHeight)
      document.activeElement?.scrollIntoView({ block: "nearest" });
    return;
  }
  if (!dialog.open) dialog.showModal();
  // In a long form a phone's keyboard would hide the most of it.
  const first = dialog.querySelector(["footer button", "input, select, textarea"][count] ?? "h2");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/**
 * @param {Client} client
 * @param {DialogView} view
 * @returns {View}
 */
function form(client, view) {
  const primary = view.buttons.find(({ isPrimary }) => isPrimary);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    commitField();
    if (primary) client.press(primary.id);
  };
  const isMenu = !primary && view.sections.length === 0;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const { key, ctrlKey, metaKey, repeat } = event;
    if (!isMenu || key?.length !== 1 || ctrlKey || metaKey || repeat) return;
    const chosen = view.buttons.find((each) => each.key?.toLowerCase() === key.toLowerCase());
    if (!chosen) return;
    // Otherwise the game would get the key too, once the menu has closed.
    event.stopPropagation();
    client.press(chosen.id);
  };
  return h(
    "form",
    { key: view.number, onsubmit, onkeydown },
    h("h2", { id: "dialog-title", tabindex: -1 }, view.title),
    h(
      "div",
      { class: "body", tabindex: 0 },
      h(
        "div",
        { class: "lines" },
        view.lines.map((line) => toned(line)),
      ),
      view.code && h("p", {}, view.code),
      view.link && link(view.link),
      view.text && copyable(view.text),
      keyList(view.keys),
      view.charts && charts(view.charts),
      view.sections.map((each) => section(client, each)),
    ),
    h(
      "footer",
      // The field keeps the focus until the click, or its error could move the button from under it.
      { class: primary ? "" : "menu", onmousedown: () => false },
      h("div", { role: "alert" }, view.message && toned(view.message)),
      h(
        "div",
        { class: "buttons" },
        view.buttons.map((each) =>
          each === primary
            ? h("button", { class: "primary", meaning: each.id }, each.label)
            : withKey(button(client, each), isMenu ? each.key : null),
        ),
      ),
    ),
  );
}

/**
 * @param {Client} client
 * @param {Section} section
 * @returns {View}
 */
function section(client, { title, isFolded, help, fields, buttons: actions }) {
  return h(
    isFolded ? "details" : "section",
    {},
    title && h(isFolded ? "summary" : "h3", {}, title),
    help && h("p", { class: "dim" }, help),
    h(
      "div",
      { class: "fields" },
      fields.map((field) => labelled(client, field)),
    ),
    buttons(client, actions),
  );
}

/** @returns {View} It copies the dialog's link or text. */
function copyButton() {
  const onclick = (/** @type {{target: HTMLElement}} */ { target }) => {
    /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId("link")).select();
    // The newer clipboard is not offered to a page that comes over plain HTTP.
    if (document.execCommand("copy")) target.classList.add("copied");
  };
  return h("button", { type: "button", onclick }, labels.copy);
}

/**
 * @param {string} value
 * @returns {View}
 */
function copyable(value) {
  const props = { id: "link", readonly: true, value, rows: 11, "aria-labelledby": "dialog-title" };
  return h("div", { class: "copyable" }, h("textarea", props), copyButton());
}

/**
 * @param {string} url
 * @returns {View}
 */
function link(url) {
  return h(
    "div",
    { class: "link" },
    code(url),
    h(
      "div",
      { class: "joined" },
      h("input", { id: "link", readonly: true, value: url, "aria-label": labels.link }),
      copyButton(),
    ),
  );
}
