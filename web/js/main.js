// Puts the page together.

import { Autoplay } from "./ai/autoplay.js";
import { AiPanel } from "./ai/panel.js";
import { Roster } from "./ai/roster.js";
import { messageOf } from "./async.js";
import { byId, capitalised } from "./dom.js";
import * as engine from "./engine/engine.js";
import { UNREACHABLE } from "./engine/transport.js";
import { firstGame, Library } from "./game/library.js";
import { Session } from "./game/session.js";
import { listenToKeys } from "./input/keyboard.js";
import { Saver } from "./store/saver.js";
import { Settings } from "./store/settings.js";
import { dismiss, notify } from "./view/notices.js";
import { Stage } from "./view/stage.js";

const settings = new Settings();
const saver = new Saver();

let hasWarnedOfStorage = false;
/** @param {unknown} error */
function warnOfStorage(error) {
  if (hasWarnedOfStorage) return;
  hasWarnedOfStorage = true;
  const cause = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  notify("storage", `The game cannot be saved: this browser's storage is ${cause}. You can play on.`, { sticky: true });
}
saver.failed.subscribe(warnOfStorage);
settings.failed.subscribe(warnOfStorage);
settings.setAside.subscribe(() => notify("settings", "Your settings could not be read. They have been kept aside."));
engine.connection.changed.subscribe((up) => (up ? dismiss("engine") : notify("engine", UNREACHABLE, { sticky: true })));

settings.load();
await saver.recover();
const { game, replaced } = await firstGame(saver);
const session = new Session(game, (await engine.describe(game.setup)).maxMoves);
session.failed.subscribe((error) => notify("failure", capitalised(messageOf(error))));
const library = new Library(session, saver, replaced);
const roster = new Roster(session, settings);
const autoplay = new Autoplay(session, settings, () => roster.thinker());
autoplay.halted.subscribe((reason) => notify("autoplay", reason, { sticky: true }));

new Stage(session, saver, autoplay);
new AiPanel(session, settings, autoplay, roster);
byId("new-game").onclick = byId("play-again").onclick = () => library.newGame();
listenToKeys((direction) => session.move(direction), {
  p: { run: () => autoplay.toggle() },
  n: { run: () => autoplay.step() },
});
document.body.classList.remove("loading");
