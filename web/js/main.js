// Puts the page together.

import { welcomeGuest } from "./ai/guest.js";
import { setUpAiPanel } from "./ai/panel.js";
import { offerSolving } from "./ai/solving.js";
import { finderIn, setText } from "./base/dom.js";
import { chooseFilesWith } from "./base/files.js";
import { useLanguage } from "./base/language.js";
import { setUpCoach } from "./coach/coach.js";
import { keepOffline } from "./engine/transport.js";
import { firstGame } from "./game/loading.js";
import { partsFor } from "./game/parts.js";
import { Saver } from "./game/saver.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToSwipes } from "./input/swipe.js";
import { Pictures } from "./look/pictures.js";
import { Themes } from "./look/themes.js";
import { applyLook } from "./look/variables.js";
import { takeDrops, takePastes } from "./panels/intake.js";
import { menuPanel } from "./panels/menu.js";
import { dailyButton, practiceEntry } from "./panels/practice-entry.js";
import { studyEntry } from "./panels/study-entry.js";
import { Settings, storedLanguage } from "./store/settings.js";
import { joinWindow, windowShortcuts } from "./system.js";
import { announceMoves } from "./view/announcer.js";
import { cheerOn } from "./view/cheers.js";
import { fetchedPart, fetchedScreen, withModule } from "./view/fetched.js";
import { showGame } from "./view/game-view.js";
import { fillInLabels } from "./view/labels.js";
import { askBeforeHelp, explainEmptyHomeScreenApp, reportOnGames, reportTroubles } from "./view/news.js";
import { noticeArea, notify } from "./view/notices.js";
import { offerUsualRules } from "./view/other-rules.js";
import * as router from "./view/router.js";
import { exportGame, importGame } from "./view/transfer.js";

const find = finderIn(document.body);
const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
find("game").append(noticeArea);

const settings = new Settings();
const saver = new Saver();
const themes = new Themes(settings);
const pictures = new Pictures();

const wantedLanguages = [storedLanguage(), ...navigator.languages];
const [language] = await Promise.all([useLanguage(wantedLanguages), themes.fetch()]);
document.documentElement.lang = language;
fillInLabels();
reportTroubles(saver, settings);
settings.load();
themes.start();
applyLook(settings);
await saver.recover();
const { game, replaced } = await firstGame(saver, settings, router.pinnedGame);
explainEmptyHomeScreenApp(Boolean(game.stamp || replaced));
const parts = await partsFor(game, saver, settings);
const { session, library, autoplay } = parts;
reportOnGames(parts);
askBeforeHelp(parts);
library.begin(replaced);

// A new node is read out even when its words are the same as the last one's.
const say = (/** @type {string} */ text) => find("announcer").replaceChildren(text);
const board = showGame(find("game"), parts);
const coach = setUpCoach(find, { board, say }, parts);
const study = studyEntry(find, parts, coach.hint);
offerSolving(find("solve"), parts);
router.add({
  more: menuPanel(dialog("more"), parts),
  ai: setUpAiPanel(find("ai"), parts),
  coach: coach.open,
  settings: fetchedScreen(
    fetchedPart(
      () => import("./settings/settings-panel.js"),
      ({ settingsPanel }) => ({ open: settingsPanel(dialog("settings"), parts, themes, pictures) }),
    ),
  ),
  theme: fetchedScreen(
    fetchedPart(
      () => import("./settings/theme-editor.js"),
      ({ themeEditor }) => ({ open: themeEditor(dialog("theme-editor"), themes) }),
    ),
  ),
  games: fetchedScreen(
    fetchedPart(
      () => import("./collection/games-panel.js"),
      ({ gamesPanel }) => ({ open: gamesPanel(dialog("games"), parts) }),
    ),
  ),
  practice: practiceEntry(dialog("practice"), parts),
  ...study.screens,
});
const everything = { ...parts, themes, pictures };
const restore = (/** @type {File} */ file) =>
  withModule(
    () => import("./backup/backup.js"),
    (backup) => backup.restore(file, everything),
  );
find("back-up").onclick = () =>
  withModule(
    () => import("./backup/backup.js"),
    (backup) => backup.save(everything),
  );
chooseFilesWith(find("restore-backup"), {}, ([file]) => restore(file));
chooseFilesWith(find("import-game"), {}, ([file]) => [router.go(), importGame(parts, file)]);
const timer = fetchedPart(
  () => import("./timing/timer.js"),
  ({ showTimer }) => [showTimer(find("timer"), parts)],
);
settings.watch(["timer"], timer);
if (settings.values.timer) void timer();
// Time to think counts wherever the board can be seen.
const SHOW_THE_BOARD = ["ai", "more", "analysis"];
router.changed.subscribe(() => session.clock.cover(router.visits().some(({ name }) => !SHOW_THE_BOARD.includes(name))));
announceMoves(say, parts);
cheerOn(parts, { board: find("board"), show: (cheer) => setText(find("cheer"), cheer) });
find("share").onclick = find("veil-share").onclick = () =>
  withModule(
    () => import("./sharing/result-picture.js"),
    ({ shareResult }) => shareResult(session.game.summary("")),
  );
dailyButton(find("daily"), find("streak"), parts);
offerUsualRules(parts);

find("new-game").onclick = find("play-again").onclick = () => library.newGame();
const undo = { run: () => session.undo(), repeats: true };
const redo = { run: () => session.redo(), repeats: true };
listenToKeys((direction) => session.move(direction), {
  ...{ u: undo, z: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo },
  enter: { run: () => session.isCelebrating && !session.game.state.over && session.keepGoing() },
  r: { run: () => library.newGame() },
  p: { run: () => autoplay.toggle() },
  n: { run: () => autoplay.step() },
  ...{ t: { run: coach.hint }, "?": { run: coach.hint }, "shift+?": { run: coach.hint } },
  "ctrl+s": { run: () => exportGame(parts, session.game.id) },
  ...windowShortcuts,
  "ctrl+,": { run: () => router.enter("settings") },
  "ctrl+o": { run: () => find("import-game").click() },
  e: { run: () => router.enter("editor") },
  b: { run: () => router.enter("analysis") },
  v: { run: () => router.enter("review") },
});
listenToSwipes(find("game"), find("board"), (direction) => session.move(direction));
takePastes(parts, study);
takeDrops(everything, study, restore);

document.body.classList.remove("loading");
router.start(session.game.id, settings.values.followed === session.game.id ? ["follow"] : []);
session.changed.subscribe(({ cause }) => cause === "open" && router.pinGame(session.game.id));
saver.forked.subscribe(() => router.pinGame(session.game.id));
void pictures.load();
welcomeGuest(parts);
keepOffline();
joinWindow({
  async finish() {
    autoplay.pause();
    await session.settled();
    await Promise.all([saver.settled(), pictures.settled()]);
  },
  warn: (text, index) => notify(`window ${index}`, text, { sticky: true }),
});

// For tests, and for the browser's console.
export { autoplay, saver, session };
