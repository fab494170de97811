// Starts the module, and joins it to the browser's events and to what draws its views.

/** @import { Constants, Request } from "./generated/module.js" */
import { showAddress } from "./address.js";
import { analyse } from "./analysis.js";
import { Client } from "./client.js";
import { byId } from "./dom.js";
import init, { App, constants, firstLanguage } from "./generated/module.js";
import { listenToBrush } from "./input/brush.js";
import { focusChat, leaveChat, listenToChat, restoreChat } from "./input/chat.js";
import { ignoreStrayClicks } from "./input/clicks.js";
import { chooseFile, download, listenToFiles } from "./input/files.js";
import { listenToGamepads } from "./input/gamepad.js";
import { listenToKeys } from "./input/keyboard.js";
import { endSwipes, listenToSwipes } from "./input/swipes.js";
import { listenToTouch, touchScreen } from "./input/touch.js";
import { labels, loadLanguage } from "./labels.js";
import { isExported, keepCopy } from "./offline.js";
import { buzz, buzzFor } from "./output/buzz.js";
import { playAlert, playCue, setVolume } from "./output/sound.js";
import { keepAwake } from "./output/wake-lock.js";
import { listReplays, loadReplay, peekReplay, saveReplay } from "./replays.js";
import { showPage } from "./screens/page.js";
import { Stage } from "./stage/stage.js";

const trouble = byId("trouble");

/** @param {unknown} error */
function giveUp(error) {
  const words = trouble.querySelector(`[lang="${trouble.lang}"][data-cause="failed"]`);
  words?.append(` (${error})`);
  words?.removeAttribute("hidden");
}

/**
 * @param {Client} client
 * @param {Request} request
 */
function carryOut(client, request) {
  switch (request.kind) {
    case "showAddress":
      return showAddress(request.hash, request.push);
    case "loadLanguage":
      return loadLanguage(request.code).then(
        () => client.act(),
        () => client.act((app) => app.failed(labels.languageNotLoaded)),
      );
    case "focusChat":
      return focusChat();
    case "leaveChat":
      return leaveChat();
    case "restoreChat":
      return restoreChat(request.text);
    case "analyse":
      return analyse(client, request);
    case "saveReplay":
      return saveReplay(client, request);
    case "listReplays":
      return listReplays(client);
    case "loadReplay":
      return loadReplay(client, request.name);
    case "peekReplay":
      return peekReplay(client, request.name);
    case "chooseFile":
      return chooseFile();
    case "download":
      return download(request.name, request.bytes);
    case "alert":
      if (client.page?.look.buzz) buzz([120, 60, 120]);
      return playAlert();
    case "sampleSound":
      return playAlert();
    case "reload":
      return location.reload();
    case "log":
      return console.info(request.text);
  }
}

async function start() {
  const languages = navigator.languages.join();
  await loadLanguage(firstLanguage(languages));
  /** @type {Constants} */
  const { subprotocol, maxReplayBytes, shapes } = JSON.parse(constants());
  const version = import.meta.url.split("/").slice(-2)[0] ?? "";
  const url = location.origin + location.pathname;
  const [now, date] = [performance.now(), Date.now()];
  const app = new App(now, date, url, location.hash, version, isExported, languages);
  app.setTouch(touchScreen.matches);
  const catchUp = () => {
    const change = client.sceneChange();
    if (!change) return;
    stage.show(change);
    for (const [place, cue] of change.cues) {
      const whose = stage.whose(place);
      stage.react(place, cue);
      if (!document.hidden) playCue(cue, whose, place === 0);
      if (whose === "own" && client.page?.look.buzz) buzzFor(cue);
      if (whose === "own" && cue.kind === "lock") endSwipes();
    }
  };
  const stage = new Stage(byId("scene", HTMLCanvasElement), shapes, catchUp);
  const client = new Client(app, subprotocol, giveUp, (update) => {
    const page = update?.page;
    if (page) {
      showPage(client, page);
      stage.setLook(page.look);
      stage.setCard(page.screen.kind === "game" && page.screen.card !== null);
      setVolume(page.look.volume);
      keepAwake(page.keepsAwake);
      catchUp();
    } else stage.refresh();
    update?.requests.forEach((request) => carryOut(client, request));
  });

  byId("scene").onclick = (event) => client.act((app) => app.pickSeat(stage.seatAt(event)));
  addEventListener("hashchange", () => client.act((app) => app.navigate(location.hash)));
  addEventListener("storage", () => client.act((app) => app.storageChanged()));
  addEventListener("pagehide", () => client.act((app) => app.close()));
  listenToKeys(client);
  listenToTouch(client);
  listenToSwipes(client, stage);
  listenToBrush(client, stage);
  listenToGamepads(client);
  listenToChat(client);
  listenToFiles(client, maxReplayBytes);
  ignoreStrayClicks();
  client.followVisibility();
  void keepCopy(client);
}

// Otherwise `supported.js` has said why the page cannot run here.
if (!trouble.dataset.unsupported) init().then(start).catch(giveUp);
