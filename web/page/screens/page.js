// The frame around every screen, and the choice of screen.

/** @import { Client } from "../client.js" */
/** @import { Page } from "../generated/module.js" */
import { byId, dropFocus, h, patch } from "../dom.js";
import { showDialog } from "./dialog.js";
import { panelToggle, showGame } from "./game.js";
import { list } from "./list.js";
import { lobby } from "./lobby.js";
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

  byId("lobby").hidden = screen.kind !== "lobby" && screen.kind !== "list";
  byId("game").hidden = game === null;
  if (screen.kind === "lobby") patch(byId("lobby"), lobby(client, screen));
  if (screen.kind === "list") patch(byId("lobby"), [list(client, screen, "whole")]);
  showGame(client, game);
  showTournament(client, screen.kind === "tournament" ? screen : null);

  patch(byId("place"), [page.place]);
  patch(
    byId("status"),
    page.status.map((line) => toned(line)),
  );
  patch(byId("header-buttons"), [
    ...page.header.map((each) => button(client, each)),
    game?.room && panelToggle(),
  ]);
  patch(byId("notice"), notice ? [h("p", {}, notice[0]), button(client, notice[1])] : []);
  showDialog(client, page.dialog);

  const { card, room } = game ?? {};
  announce([
    page.place,
    card?.headline.text,
    card?.score,
    room?.prompt?.text,
    screen.kind === "tournament" && screen.view.prompt.map(({ text }) => text).join(". "),
    page.isLive && "The game is on",
  ]);
}

/** @param {(string | false | null | undefined)[]} parts For a screen reader, which is spared each second of a countdown. */
function announce(parts) {
  const [announcer, text] = [byId("announcer"), parts.filter(Boolean).join(". ")];
  const words = (/** @type {string} */ text) => text.replace(/\d+ s\b|\d+:\d\d/g, "");
  if (words(text) !== words(announcer.textContent)) announcer.textContent = text;
}
