// Tells the player what goes wrong around the game: in storage, or on the way to the engine.

import { connection } from "../engine/engine.js";
import { UNREACHABLE, whenFetchingNetwork } from "../engine/transport.js";
import { dismiss, notify } from "./notices.js";

/** @import { Pictures } from "../look/pictures.js" */
/** @import { Saver, Trouble } from "../store/saver.js" */
/** @import { Settings } from "../store/settings.js" */

/** @param {Saver} saver @param {Settings} settings @param {Pictures} pictures */
export function reportTroubles(saver, settings, pictures) {
  /** Each is told once, however many saves fail. @type {Trouble | null} */
  let told = null;
  saver.failed.subscribe((trouble) => {
    if (told === trouble) return;
    told = trouble;
    dismiss("unkept");
    if (trouble === "interrupted") {
      const action = { label: "Reload", run: () => location.reload() };
      notify(
        "storage",
        "The browser has cut the page off from your saved games. This game is safe, and a reload mends it.",
        { sticky: true, action },
      );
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

  const warnUnkept = (/** @type {string} */ what) =>
    told || notify("unkept", `The browser would not store your ${what}, so they last only until this page closes.`);
  settings.failed.subscribe(() => warnUnkept("settings"));
  pictures.failed.subscribe(() => warnUnkept("pictures"));
  settings.setAside.subscribe(() =>
    notify("settings", "Some of your settings could not be read. They have been kept aside.", { sticky: true }),
  );

  connection.changed.subscribe((up) => (up ? dismiss("engine") : notify("engine", UNREACHABLE, { sticky: true })));
  whenFetchingNetwork((isFetching) =>
    isFetching
      ? notify("network", "Fetching the AI's network, which happens only once…", { sticky: true })
      : dismiss("network"),
  );
}

/** An app on the iOS Home Screen shares no storage with Safari. @param {boolean} hasSavedGame */
export function explainEmptyHomeScreenApp(hasSavedGame) {
  if (hasSavedGame || !("standalone" in navigator && navigator.standalone)) return;
  const text =
    "This app keeps its games apart from Safari's. To bring one over, export it there and import it in My games.";
  notify("home screen", text, { sticky: true });
}

/**
 * For a part of the page that is fetched on first use. A new release may have replaced it, and a browser never asks
 * twice for a module that it failed to get.
 * @template Module @param {Promise<Module>} coming @param {(module: Module) => unknown} use
 */
export function withModule(coming, use) {
  const action = { label: "Reload", run: () => location.reload() };
  return coming.then(use, () => notify("module", "Part of the page could not be loaded.", { sticky: true, action }));
}
