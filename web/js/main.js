// Puts the page together.

import { Autoplay } from "./ai/autoplay.js";
import { AiPanel } from "./ai/panel.js";
import { Roster } from "./ai/roster.js";
import { messageOf } from "./async.js";
import { setUpCoach } from "./coach/coach.js";
import { byId, capitalised } from "./dom.js";
import * as engine from "./engine/engine.js";
import { UNREACHABLE, whenFetchingNetwork, whenPlayable } from "./engine/transport.js";
import { onFilesDropped, readText } from "./files.js";
import { firstGame, Library } from "./game/library.js";
import { Session } from "./game/session.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToSwipes } from "./input/swipe.js";
import { isPictureName } from "./look/picture-files.js";
import { Pictures } from "./look/pictures.js";
import { Themes } from "./look/themes.js";
import { setUpGamesPanel } from "./panels/games-panel.js";
import { setUpSettingsPanel } from "./panels/settings-panel.js";
import { importTheme } from "./panels/theme-section.js";
import { Saver } from "./store/saver.js";
import { Settings } from "./store/settings.js";
import { joinWindow, windowShortcuts } from "./system.js";
import { announceMoves } from "./view/announcer.js";
import { dismiss, notify } from "./view/notices.js";
import { Stage } from "./view/stage.js";
import { setUpToolbar } from "./view/toolbar.js";

const settings = new Settings();
const saver = new Saver();
const themes = new Themes(settings);
const pictures = new Pictures();

let hasWarnedOfStorage = false;
/** @param {unknown} error */
function warnOfStorage(error) {
  if (hasWarnedOfStorage) return;
  hasWarnedOfStorage = true;
  dismiss("unkept");
  const cause = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  notify(
    "storage",
    `The game cannot be saved: this browser's storage is ${cause}. You can play on, and export it from My games.`,
    { sticky: true },
  );
}
saver.failed.subscribe(warnOfStorage);
saver.recovered.subscribe(() => {
  hasWarnedOfStorage = false;
  dismiss("storage");
});
/** @param {string} what */
const warnUnkept = (what) =>
  hasWarnedOfStorage ||
  notify("unkept", `The browser would not store your ${what}, so they last only until this page closes.`);
settings.failed.subscribe(() => warnUnkept("settings"));
pictures.failed.subscribe(() => warnUnkept("pictures"));
settings.setAside.subscribe(() =>
  notify("settings", "Some of your settings could not be read. They have been kept aside.", { sticky: true }),
);
engine.connection.changed.subscribe((up) => (up ? dismiss("engine") : notify("engine", UNREACHABLE, { sticky: true })));
whenFetchingNetwork((isFetching) =>
  isFetching
    ? notify("network", "Fetching the AI's network, which happens only once…", { sticky: true })
    : dismiss("network"),
);

settings.load();
await Promise.all([themes.load(), saver.recover()]);
const { game, replaced } = await firstGame(saver, settings);
const session = new Session(game, (await engine.describe(game.setup)).maxMoves);
session.failed.subscribe((error) => notify("failure", capitalised(messageOf(error))));
const library = new Library(session, saver, settings, replaced);
const roster = new Roster(session, settings);
const autoplay = new Autoplay(session, settings, () => roster.thinker());
autoplay.halted.subscribe((reason) => notify("autoplay", reason));

new Stage(session, saver, autoplay);
const aiPanel = new AiPanel(session, settings, autoplay, roster);
const settingsPanel = setUpSettingsPanel({ session, library, settings, roster, themes, pictures });
settingsPanel.addEventListener("close", () => aiPanel.drawPlayer());
const coach = setUpCoach(session, library, settings, autoplay);
setUpGamesPanel(session, library, coach.review);
setUpToolbar(session, autoplay);
announceMoves(session, autoplay);

byId("new-game").onclick = byId("play-again").onclick = () => library.newGame();
const undo = { run: () => session.undo(), repeats: true };
const redo = { run: () => session.redo(), repeats: true };
listenToKeys((direction) => session.move(direction), {
  ...{ u: undo, z: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo },
  r: { run: () => library.newGame() },
  p: { run: () => autoplay.toggle() },
  n: { run: () => autoplay.step() },
  ...{ t: { run: coach.hint }, "?": { run: coach.hint }, "shift+?": { run: coach.hint } },
  "ctrl+s": { run: () => library.export(session.game.id) },
  ...windowShortcuts,
  "ctrl+,": { run: () => byId("open-settings").click() },
  "ctrl+o": { run: () => byId("import-game").click() },
  e: { run: coach.edit },
  v: { run: () => coach.review(session.game) },
});
listenToSwipes(byId("game"), byId("board"), (direction) => session.move(direction));
onFilesDropped(async (files, hasFolder) => {
  const [file] = files;
  if (!file || hasFolder || files.length > 1 || isPictureName(file.name)) return pictures.add(files, hasFolder);
  const head = await readText(file.slice(0, 4096)).catch(() => "");
  const isTheme =
    head.includes("twenty48-theme") || (/\.json$/i.test(file.name) && !/finalBoard|cells|twenty48-record/.test(head));
  return isTheme ? importTheme(themes, file) : library.import(file);
});

document.body.classList.remove("loading");
void pictures.load();
whenPlayable((run) => notify("release", "A new version is ready.", { sticky: true, action: { label: "Reload", run } }));
joinWindow({
  async finish() {
    autoplay.pause();
    await session.settled();
    await Promise.all([saver.settled(), pictures.settled()]);
  },
  warn: (text, index) => notify(`window ${index}`, text, { sticky: true }),
});
