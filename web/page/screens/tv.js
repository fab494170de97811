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
  const { details, headToHead, slide, part } = view;
  // Only a screen that is far too small for a TV has anything to scroll.
  const scrolls = { tabindex: 0 };
  const side = !view.isInviting ? "side" : slide?.kind === "wayIn" ? "side whole" : "side wide";
  return [
    h(
      "header",
      {},
      h("p", {}, details),
      headToHead && h("p", {}, headToHead),
      part && h("span", { class: "dim" }, part),
    ),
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
    case "pools": {
      const rows = Math.max(...of.map(({ rows }) => rows.length));
      const props = { class: "tables", "--lines": Math.ceil(of.length / 2) * (rows + 2) };
      return h(
        "div",
        props,
        of.map((each) => standings(null, each)),
      );
    }
    case "champion":
      return h(
        "div",
        { class: "champion", "--ems": roughWidth(of.name) },
        of.season && h("div", {}, of.season),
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
  const call = (/** @type {CallView} */ { names, time, headToHead }) =>
    h(
      "li",
      {},
      names.map((name) => toned(name)),
      h("b", {}, time, headToHead && h("small", {}, headToHead)),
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
