// One file with all that the page keeps. Restoring it merges, and removes nothing.

import { t } from "../base/language.js";
import { counted, listed, messageOf, paragraph } from "../base/words.js";
import { today } from "../game/daily.js";
import * as practice from "../practice/records.js";
import * as games from "../store/games.js";
import { download } from "../system.js";
import { notify } from "../view/notices.js";
import { decode, encode } from "./file.js";
import { mergeDamaged, mergeGames } from "./merge-games.js";

/** @import { Library } from "../game/library.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Pictures } from "../look/pictures.js" */
/** @import { Themes } from "../look/themes.js" */
/** @import { Contents, DamagedGame, SavedGame } from "./file.js" */

/** @typedef {Parts & { themes: Themes, pictures: Pictures }} Everything */

const say = (/** @type {string} */ text) => notify("backup", text, { sticky: true });

/** Two restores at once could each add the same theme. */
let queue = Promise.resolve();

/** @param {Everything} parts */
export async function save({ library, saver, bests, settings, themes, pictures }) {
  try {
    await Promise.all([saver.settled(), pictures.settled()]);
    const { saved, damaged } = await savedGames(library);
    const text = encode({
      games: saved,
      damaged,
      bests: bests.gameless,
      settings: settings.chosen(),
      themes: themes.custom,
      pictures: pictures.shown,
      practice: await practice.everything(),
    });
    if (!(await download(`twenty48-backup-${today()}.json`, text))) return;
    const things = [
      counted(saved.length, "game"),
      counted(themes.custom.length, "theme"),
      counted(pictures.shown.length, "picture"),
    ];
    const alsoKept = damaged.length > 0 && t("backup-also-holds", { games: counted(damaged.length, "damaged-game") });
    say(paragraph([t("backed-up", { things: listed(things) }), alsoKept]));
  } catch (error) {
    say(t("not-backed-up", { cause: messageOf(error) }));
  }
}

/** @param {File} file @param {Everything} parts */
export function restore(file, parts) {
  const job = async () => {
    const contents = await decode(file).catch(
      (error) => void say(t("not-restored", { file: file.name, cause: messageOf(error) })),
    );
    if (contents) await merge(contents, parts);
  };
  return (queue = queue
    .then(job)
    .catch((error) => say(t("partly-restored", { file: file.name, cause: messageOf(error) }))));
}

/** @param {Library} library */
async function savedGames(library) {
  /** @type {[SavedGame[], DamagedGame[]]} */
  const [saved, damaged] = [[], []];
  for (const { id, summary } of await library.list()) {
    if (!summary) damaged.push(await games.read(id).then(({ summary, steps }) => ({ id, summary, steps })));
    if (!summary || (summary.length === 0 && !summary.custom)) continue;
    const game = library.inMemory(id);
    const found = game
      ? { summary: game.summary(game.stamp), steps: game.steps.chunks.join(""), times: game.milliseconds }
      : await games.read(id);
    if (found.summary)
      saved.push({ summary: found.summary, steps: found.steps, ...(found.times.length > 0 && { times: found.times }) });
  }
  return { saved, damaged };
}

/** @param {Contents} contents @param {Everything} parts */
async function merge(contents, { session, library, saver, bests, settings, themes, pictures }) {
  say(t("restoring"));
  await saver.settled();
  const wasEmpty = (await library.summaries()).every(({ length, custom }) => length === 0 && !custom);
  const { added, known, damaged } = await mergeGames(contents.games, library);
  const keptAside = await mergeDamaged(contents.damaged);
  await bests.load(contents.bests);
  const [newPictures, newRecords] = [await pictures.merge(contents.pictures), await practice.merge(contents.practice)];
  const newThemes = themes.merge(contents.themes);
  settings.adopt(contents.settings);
  library.changed.publish();
  await library.catchUp();
  const inProgress = wasEmpty && (await library.summaries()).find(({ length }) => length > 0);
  if (inProgress && !inProgress.state.over && session.game.steps.count === 0) await library.resume(inProgress.id);
  if (!settings.isStored) throw new Error(t("settings-not-stored"));
  const report = [
    t("restored", {
      games: counted(added, "game"),
      themes: counted(newThemes, "theme"),
      pictures: counted(newPictures, "picture"),
    }),
    newRecords > 0 && t("your-practice-is-merged-too"),
    known > 0 && t("already-here", { games: counted(known, "game") }),
    keptAside > 0 && t("kept-as-found", { games: counted(keptAside, "damaged-game") }),
    damaged > 0 && t("left-out", { games: counted(damaged, "damaged-game") }),
  ];
  say(paragraph(report));
}
