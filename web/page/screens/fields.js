// A form's fields.

/** @import { Client } from "../client.js" */
/** @import { View } from "../dom.js" */
/** @import { Field } from "../generated/module.js" */
import { h } from "../dom.js";
import { button } from "./parts.js";

/**
 * @param {Client} client
 * @param {Field} field
 * @returns {View}
 */
export function control(client, { id, label, value, input, error }) {
  const edit = (/** @type {string} */ text) => client.press(id, text);
  const named = { name: label, "aria-label": label, "aria-invalid": error && "true" };
  const typed = {
    ...named,
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => edit(target.value),
  };
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  switch (input.kind) {
    case "text":
      return h("input", { ...typed, ...plain, value, placeholder: input.placeholder });
    case "lines":
      return h("textarea", { ...typed, ...plain, value, rows: 6 });
    case "password":
      return h("input", { ...typed, type: "password", value });
    case "number":
      return h("input", { ...typed, ...plain, class: "number", value });
    case "slider":
      return h("input", { ...typed, type: "range", max: input.max, step: 5, value });
    case "flag":
      return h("input", {
        ...named,
        type: "checkbox",
        checked: value === "true",
        onchange: ({ target }) => edit(`${target.checked}`),
      });
    case "choice":
      return h(
        "select",
        { ...typed, value },
        input.options.map(([value, label]) => h("option", { value }, label)),
      );
    case "fixed":
      return h("b", {}, value);
    case "binding":
      return h(
        "div",
        { class: input.isMissing ? "joined warning" : "joined" },
        button(client, input.add, "add"),
        button(client, input.clear),
      );
  }
}

/**
 * @param {Client} client
 * @param {Field} field
 * @returns {View}
 */
export function labelled(client, field) {
  const { id, label, help, aside, error, input } = field;
  return h(
    ["binding", "fixed"].includes(input.kind) ? "div" : "label",
    { key: id, class: "field" },
    h("span", { class: "grow" }, label, help && h("small", {}, help)),
    aside && h("small", {}, aside),
    control(client, field),
    error && h("small", { class: "bad" }, error),
  );
}
