// A TV: a slide in place of the boards, and beside either of them who is next and the way in.

/** @import { Child, View } from "../dom.js" */
/** @import { CallView, Slide, ThemeName, TvView } from "../generated/module.js" */
import { h } from "../dom.js";
import { labels } from "../labels.js";
import { bracket } from "./bracket.js";
import { duelGrid } from "./duel-grid.js";
import { listing, toned, wayIn } from "./parts.js";
import { standings } from "./standings.js";

/**
 * @param {TvView} view
 * @param {ThemeName} theme
 * @returns {Child[]}
 */
export function tv(view, theme) {
  const { details, slide, part } = view;
  // Only a screen that is far too small for a TV has anything to scroll.
  const scrolls = { tabindex: 0 };
  const side = !view.isInviting ? "side" : slide?.kind === "wayIn" ? "side whole" : "side wide";
  return [
    h("header", {}, h("p", {}, details), part && h("span", { class: "dim" }, part)),
    slide &&
      slide.kind !== "wayIn" &&
      h("div", { key: slide.kind, class: "slide", ...scrolls }, contents(slide, theme)),
    h(
      "div",
      { key: "side", class: side, ...scrolls },
      view.listing && listing(view.listing),
      view.wayIn && wayIn(view.wayIn.link, view.isInviting ? labels.comeAndPlay : labels.toPlay),
    ),
  ];
}

/**
 * @param {Exclude<Slide, {kind: "wayIn"}>} slide
 * @param {ThemeName} theme
 * @returns {Child}
 */
function contents({ kind, of }, theme) {
  switch (kind) {
    case "calls":
      return calls(of);
    case "duels":
      return duelGrid(null, of, theme);
    case "bracket":
      return bracket(null, of);
    case "table":
      return standings(null, of);
    case "champion":
      return h(
        "div",
        { class: "champion", "--ems": roughWidth(of.name) },
        h("h2", {}, labels.champion),
        h("p", {}, of.name),
        of.runnersUp.map((line) => toned(line, "div")),
      );
  }
}

/**
 * @param {CallView[]} all
 * @returns {View}
 */
function calls(all) {
  const ems = Math.max(...all.flatMap(({ names }) => names.map(({ text }) => roughWidth(text))));
  const call = (/** @type {CallView} */ { names, time }) =>
    h(
      "li",
      {},
      names.map((name) => toned(name)),
      h("b", {}, time),
    );
  return h(
    "section",
    { class: "calls", "--rows": all.length, "--ems": ems },
    h("h2", {}, labels.called),
    h("ul", {}, all.map(call)),
  );
}

/**
 * @param {string} name
 * @returns {number} In ems, so that the style sheet can make it as large as will fit.
 */
function roughWidth(name) {
  return [...name].reduce((sum, letter) => sum + (letter < "\u1100" ? 0.7 : 1), 0);
}
