// Turns what the engine, the store and the games publish into notices.

import { capitalised, counted, messageOf, sentence } from "../base/words.js";
import { connection } from "../engine/engine.js";
import { fetchingNetwork, newRelease, tableDamaged, tableUnkept } from "../engine/news.js";
import { describeOutage } from "../engine/transport.js";
import { damageFound, linkRemarked } from "../game/loading.js";
import { dismiss, notify } from "./notices.js";

/** @import { Parts } from "../game/parts.js" */
/** @import { Saver, Trouble } from "../game/saver.js" */
/** @import { Settings } from "../store/settings.js" */

export const withReload = () => ({ sticky: true, action: { label: "Reload", run: () => location.reload() } });

const HELPING_SETTINGS = ["showValues", "warnings"];

/** Each is told once, however many saves fail. @type {Trouble | null} */
let told = null;

/** @param {"settings" | "pictures"} what */
export const warnUnkept = (what) =>
  told || notify("unkept", `The browser would not store your ${what}, so they last only until this page closes.`);

/** @param {Saver} saver @param {Settings} settings */
export function reportTroubles(saver, settings) {
  saver.failed.subscribe((trouble) => {
    if (told === trouble) return;
    told = trouble;
    dismiss("unkept");
    if (trouble === "interrupted") {
      const text = "The browser has cut the page off from your saved games. This game is safe, and a reload mends it.";
      notify("storage", text, withReload());
    } else {
      const text = `The game cannot be saved: this browser's storage is ${trouble}. You can play on, and export it from My games.`;
      notify("storage", text, { sticky: true });
    }
  });
  saver.forked.subscribe(() => notify("fork", "Another tab has changed this game. Both versions are in My games."));
  saver.recovered.subscribe(() => {
    told = null;
    dismiss("storage");
  });
  settings.failed.subscribe(() => warnUnkept("settings"));
  settings.setAside.subscribe(() =>
    notify("settings", "Some of your settings could not be read. They have been kept aside.", { sticky: true }),
  );
  damageFound.subscribe((damage) =>
    notify("damaged", `A saved game is damaged (${damage}). It is kept aside in My games.`, { sticky: true }),
  );
  linkRemarked.subscribe((remark) => notify("link", sentence(remark), { sticky: true }));

  connection.changed.subscribe((up) => (up ? dismiss("engine") : notify("engine", describeOutage(), { sticky: true })));
  fetchingNetwork.subscribe((isFetching) =>
    isFetching
      ? notify("network", "Fetching the AI's network, which happens only once…", { sticky: true })
      : dismiss("network"),
  );
  tableDamaged.subscribe((size) =>
    notify("damaged table", `The stored table for ${size} was damaged, and is removed.`),
  );
  tableUnkept.subscribe((size) =>
    notify(
      "unkept table",
      `The browser has no room for the table for ${size}, so it lasts only until this page closes.`,
    ),
  );
  newRelease.subscribe(() => notify("release", "A new version is ready.", withReload()));
}

/** @param {Parts} parts */
export function reportOnGames({ session, library, autoplay }) {
  session.failed.subscribe((error) => notify("failure", capitalised(messageOf(error))));
  autoplay.news.subscribe((text) => notify("autoplay", text));
  session.changed.subscribe(({ cause }) => cause === "open" && dismiss("autoplay"));
  library.putAway.subscribe((id) => {
    if (!id) return dismiss("left");
    notify("left", "Your other game is in My games.", { action: { label: "Go back", run: () => library.resume(id) } });
  });
  library.lineKept.subscribe((moves) =>
    notify("branch", `The ${counted(moves, "move")} that you took back are kept as a game in My games.`),
  );
  library.deletedElsewhere.subscribe((game) => {
    const action = { label: "Bring it back", run: () => session.open(() => game.copy()) };
    notify("fork", "The game that was here has been deleted in another tab.", { sticky: true, action });
  });
}

/** @param {Parts} parts */
export function askBeforeHelp({ session, settings, consent }) {
  consent.asked.subscribe(({ agree, costsStreak, setting }) => {
    const cost = costsStreak ? "this game counts as helped, and not for your streak" : "this game counts as helped";
    const name = setting === "warnings" ? "Warn me after a bad move" : "Rate my moves";
    const text = setting ? `“${name}” is off here. With it, ${cost}.` : `With help, ${cost}.`;
    notify(setting ?? "help", text, { sticky: true, takesFocus: !setting, action: { label: "Help me", run: agree } });
  });
  session.changed.subscribe(({ cause }) => {
    dismiss("help");
    // A question that the player did not bring up outlasts their moves.
    if (cause === "open") HELPING_SETTINGS.forEach(dismiss);
  });
  settings.changed.subscribe((changes) => {
    for (const name of HELPING_SETTINGS) if (Reflect.get(changes, name) === false) dismiss(name);
  });
}

/** An app on the iOS Home Screen shares no storage with Safari. @param {boolean} hasSavedGame */
export function explainEmptyHomeScreenApp(hasSavedGame) {
  if (hasSavedGame || !("standalone" in navigator && navigator.standalone)) return;
  const text =
    "This app keeps its games apart from Safari's. To bring one over, export it there and import it in My games.";
  notify("home screen", text, { sticky: true });
}
