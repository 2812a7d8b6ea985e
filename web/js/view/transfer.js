// Games that come in from a file, a link or the clipboard, and that go out as a file.

import { Topic } from "../base/async.js";
import { readText } from "../base/files.js";
import { t } from "../base/language.js";
import { counted, listed, messageOf, sentence } from "../base/words.js";
import { sizeOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { Game } from "../game/game.js";
import { linkedGame } from "../game/link.js";
import { dealLinked } from "../game/loading.js";
import * as games from "../store/games.js";
import { download } from "../system.js";
import { dismiss, notify } from "./notices.js";
import * as router from "./router.js";

/** @import { Parts } from "../game/parts.js" */

/** The engine's own limit on a board's text. */
export const MAX_BOARD_LENGTH = 64 << 10;

/** The text of a board that came where a game was expected. @type {Topic<string>} */
export const boardBrought = new Topic();

/** A damaged game is exported raw, for whoever wants to rescue it. @param {Parts} parts @param {string} id */
export async function exportGame({ library }, id) {
  try {
    const game = await library.find(id);
    if (game) await write(game);
    else await download("twenty48-damaged-game.json", JSON.stringify(await games.read(id)));
  } catch (error) {
    reportUnexported(error);
  }
}

/** @param {unknown} error */
const reportUnexported = (error) =>
  notify("file", t("game-not-exported", { cause: messageOf(error) }), { sticky: true });

/** A record ends at the board that the player sees. @param {Game} game */
async function write(game) {
  const { setup, state, redoable } = game;
  const whole = game.record();
  const name = `twenty48-${sizeOf(setup)}-${state.score}.2048`;
  if (!(await download(name, await engine.ask("export", game.record(state.moves))))) return;
  const moves = counted(state.moves, "move");
  if (redoable === 0) return notify("file", t("exported", { moves }));
  const run = () => Game.atEnd(whole).then(write).catch(reportUnexported);
  const action = { label: t("export-all", { count: state.moves + redoable }), run };
  notify("file", t("exported-part", { moves, count: redoable }), { sticky: true, action });
}

/** A game, or a link to one. @param {Parts} parts @param {string} text */
export function pasteGame(parts, text) {
  const link = linkedGame(text);
  return link ? parts.session.open(() => dealLinked(link)) : importGame(parts, new File([text], t("what-you-pasted")));
}

/** Its text, if that is a board. @param {File} file */
async function boardIn(file) {
  const board = file.size <= MAX_BOARD_LENGTH && (await readText(file).catch(() => ""));
  const isBoard =
    board && (await engine.identify(board)) === "other" && (await engine.start({ board }).catch(() => null));
  return isBoard ? board : null;
}

/** @param {Parts} parts @param {File} file */
export function importGame({ session, library }, file) {
  /** @param {Game} game @param {string | null} note */
  const welcome = async (game, note) => {
    if (note) notify("file", sentence(note), { sticky: true });
    else dismiss("file");
    const twin = await library.twinOf(game);
    if (twin) await library.enrich(twin.id, game);
    const kept = (twin && (await library.find(twin.id))) ?? game;
    const action = { label: t("review"), run: () => router.enter("review", kept.id) };
    const facts = listed([counted(kept.state.moves, "move"), counted(kept.state.score, "point")]);
    if (kept.state.moves > 0)
      notify("imported", twin ? t("already-imported", { facts }) : t("imported", { facts }), { action });
    return kept;
  };

  return session.open(async () => {
    const refusal = (/** @type {string} */ cause) => t("not-imported", { file: file.name, cause });
    try {
      const { maxRecordBytes } = await engine.describe(session.game.setup);
      if (file.size > maxRecordBytes) throw new Error(t("game-limit", { limit: maxRecordBytes >> 20 }));
      const { record, fault, note } = await engine.readGame(file);
      const game = await Game.atEnd({ ...record, custom: true });
      if (!fault) return await welcome(game, note);
      const offer = {
        label: t("import-part", { moves: counted(game.state.moves, "move") }),
        run: () => session.open(() => welcome(game, null)),
      };
      notify("file", refusal(fault), { sticky: true, action: game.state.moves > 0 ? offer : undefined });
    } catch (error) {
      const board = await boardIn(file);
      const action = board ? { label: t("open-in-editor"), run: () => boardBrought.publish(board) } : undefined;
      notify("file", refusal(board ? t("board-not-game") : messageOf(error)), {
        sticky: true,
        action,
      });
    }
    return null;
  });
}
