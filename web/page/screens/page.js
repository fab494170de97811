// The frame around every screen, and the choice of screen.

/** @import { Client } from "../client.js" */
/** @import { Page } from "../generated/module.js" */
import { byId, dropFocus, h, patch } from "../dom.js";
import { showTouch } from "../input/touch.js";
import { labels } from "../labels.js";
import { showDialog } from "./dialog.js";
import { panelToggle, showGame } from "./game.js";
import { list } from "./list.js";

import { button, toned } from "./parts.js";
import { showTournament } from "./tournament.js";

/**
 * @param {Client} client
 * @param {Page} page
 */
export function showPage(client, page) {
  const { screen, notice } = page;
  const game = screen.kind === "game" ? screen : null;
  document.title = page.title;
  document.body.dataset.mode = game?.mode ?? screen.kind;
  if (
    page.isLive &&
    !document.body.classList.contains("live") &&
    document.activeElement?.tagName !== "INPUT"
  )
    dropFocus();
  document.body.classList.toggle("live", page.isLive);

  document.documentElement.classList.toggle("tv", game?.mode === "tv");
  document.body.classList.toggle("in-game", game !== null);
  byId("list").hidden = screen.kind !== "list";
  byId("game").hidden = game === null;
  patch(byId("list"), screen.kind === "list" ? list(client, screen) : []);
  showGame(client, game);
  showTouch(page.touch, game);
  showTournament(client, screen.kind === "tournament" ? screen : null);

  patch(byId("place"), [page.place]);
  patch(
    byId("status"),
    page.status.map((line) => toned(line)),
  );
  document.body.classList.toggle("many-buttons", page.header.length > 2);
  patch(byId("header-buttons"), [
    ...page.header.map((each) => button(client, each)),
    game?.room && panelToggle(),
  ]);
  patch(byId("notice"), notice ? [h("p", {}, notice[0]), button(client, notice[1])] : []);
  showDialog(client, page.dialog);

  const { card, room } = game ?? {};
  announce(page.place, [
    card?.headline.text,
    card?.score,
    room?.prompt?.text,
    screen.kind === "tournament" && screen.view.prompt.map(({ text }) => text).join(". "),
    page.isLive && labels.gameIsOn,
  ]);
}

/** What was last announced, without its figures. */
let announced = "";

/**
 * For a screen reader, which is spared each second of a countdown.
 * @param {string} place
 * @param {(string | false | null | undefined)[]} news
 */
function announce(place, news) {
  const parts = news.filter(Boolean);
  const gist = place + parts.join().replace(/\d/g, "");
  if (gist !== announced) byId("announcer").textContent = [place, ...parts].join(". ");
  announced = gist;
}
