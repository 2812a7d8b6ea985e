// Turns what the engine, the store and the games publish into notices.

import { capitalised, t } from "../base/language.js";
import { counted, messageOf, sentence } from "../base/words.js";
import { connection } from "../engine/engine.js";
import { fetchingNetwork, newRelease, tableDamaged, tableUnkept } from "../engine/news.js";
import { describeOutage } from "../engine/transport.js";
import { damageFound, linkRemarked } from "../game/loading.js";
import { dismiss, notify } from "./notices.js";

/** @import { Parts } from "../game/parts.js" */
/** @import { Saver, Trouble } from "../game/saver.js" */
/** @import { Settings } from "../store/settings.js" */

export const withReload = () => ({ sticky: true, action: { label: t("reload"), run: () => location.reload() } });

const HELPING_SETTINGS = ["showValues", "warnings"];

/** Each is told once, however many saves fail. @type {Trouble | null} */
let told = null;

/** @param {"settings" | "pictures"} what */
export const warnUnkept = (what) => told || notify("unkept", t("not-stored", { what }));

/** @param {Saver} saver @param {Settings} settings */
export function reportTroubles(saver, settings) {
  saver.failed.subscribe((trouble) => {
    if (told === trouble) return;
    told = trouble;
    dismiss("unkept");
    if (trouble === "interrupted") {
      const text = t("storage-interrupted");
      notify("storage", text, withReload());
    } else {
      const text = t("storage-failed", { trouble });
      notify("storage", text, { sticky: true });
    }
  });
  saver.forked.subscribe(() => notify("fork", t("game-forked")));
  saver.recovered.subscribe(() => {
    told = null;
    dismiss("storage");
  });
  settings.failed.subscribe(() => warnUnkept("settings"));
  settings.setAside.subscribe(() => notify("settings", t("settings-set-aside"), { sticky: true }));
  damageFound.subscribe((damage) => notify("damaged", t("game-damaged", { damage }), { sticky: true }));
  linkRemarked.subscribe((remark) => notify("link", sentence(remark), { sticky: true }));

  connection.changed.subscribe((up) => (up ? dismiss("engine") : notify("engine", describeOutage(), { sticky: true })));
  fetchingNetwork.subscribe((isFetching) =>
    isFetching ? notify("network", t("fetching-network"), { sticky: true }) : dismiss("network"),
  );
  tableDamaged.subscribe((size) => notify("damaged table", t("table-damaged", { size })));
  tableUnkept.subscribe((size) => notify("unkept table", t("table-unkept", { size })));
  newRelease.subscribe(() => notify("release", t("new-release"), withReload()));
}

/** @param {Parts} parts */
export function reportOnGames({ session, library, autoplay }) {
  session.failed.subscribe((error) => notify("failure", capitalised(messageOf(error))));
  autoplay.news.subscribe((text) => notify("autoplay", text));
  session.changed.subscribe(({ cause }) => cause === "open" && dismiss("autoplay"));
  library.putAway.subscribe((id) => {
    if (!id) return dismiss("left");
    notify("left", t("game-put-away"), { action: { label: t("go-back"), run: () => library.resume(id) } });
  });
  library.lineKept.subscribe((moves) => notify("branch", t("line-kept", { moves: counted(moves, "move") })));
  library.deletedElsewhere.subscribe((game) => {
    const action = { label: t("bring-it-back"), run: () => session.open(() => game.copy()) };
    notify("fork", t("deleted-elsewhere"), { sticky: true, action });
  });
}

/** @param {Parts} parts */
export function askBeforeHelp({ session, settings, consent }) {
  consent.asked.subscribe(({ agree, costsStreak, setting }) => {
    const cost = costsStreak ? t("costs-streak") : t("costs-unaided");
    const name = setting === "warnings" ? t("warn-me") : t("rate-my-moves");
    const text = setting ? t("setting-would-help", { name, cost }) : t("help-would-count", { cost });
    notify(setting ?? "help", text, {
      sticky: true,
      takesFocus: !setting,
      action: { label: t("help-me"), run: agree },
    });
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
  const text = t("home-screen-apart");
  notify("home screen", text, { sticky: true });
}
