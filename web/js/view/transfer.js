// Games that come in from a file, a link or the clipboard, and that go out as a file.

import { Topic } from "../base/async.js";
import { counted, grouped, messageOf, sentence } from "../base/words.js";
import { sizeOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { Game } from "../game/game.js";
import { linkedGame } from "../game/link.js";
import { dealLinked } from "../game/loading.js";
import * as games from "../store/games.js";
import { download } from "../system.js";
import { dismiss, notify } from "./notices.js";

/** @import { Library } from "../game/library.js" */
/** @import { Session } from "../game/session.js" */

export class Transfer {
  /** @type {Topic<{ game: Game, isNew: boolean }>} */
  imported = new Topic();
  #session;
  #library;

  /** @param {Session} session @param {Library} library */
  constructor(session, library) {
    this.#session = session;
    this.#library = library;
  }

  /** A damaged game is exported raw, for whoever wants to rescue it. @param {string} id */
  async export(id) {
    try {
      const game = await this.#library.find(id);
      if (game) await this.#write(game);
      else await download("twenty48-damaged-game.json", JSON.stringify(await games.read(id)));
    } catch (error) {
      notify("file", `The game was not exported: ${messageOf(error)}.`, { sticky: true });
    }
  }

  /** A record ends at the board that the player sees. @param {Game} game */
  async #write(game) {
    const { setup, state, redoable } = game;
    const whole = game.record();
    const name = `twenty48-${sizeOf(setup)}-${state.score}.2048`;
    if (!(await download(name, await engine.exportGame(game.record(state.moves))))) return;
    const done = `Exported ${counted(state.moves, "move")}`;
    if (redoable === 0) return notify("file", `${done}.`);
    const run = () => Game.atEnd(whole).then((longer) => this.#write(longer).catch(this.#fail));
    const action = { label: `Export all ${grouped(state.moves + redoable)}`, run };
    notify("file", `${done}, without the ${grouped(redoable)} that you took back.`, { sticky: true, action });
  }

  #fail = (/** @type {unknown} */ error) => this.#session.failed.publish(error);

  /** A game, or a link to one. @param {string} text */
  paste(text) {
    const request = linkedGame(text);
    return request ? this.#session.open(() => dealLinked(request)) : this.import(new File([text], "What you pasted"));
  }

  /** @param {File} file */
  import(file) {
    return this.#session.open(async () => {
      const refusal = `${file.name} was not imported`;
      try {
        const { maxRecordBytes } = await engine.describe(this.#session.game.setup);
        if (file.size > maxRecordBytes) throw new Error(`a game is at most ${maxRecordBytes >> 20} MiB`);
        const { record, fault, note, milliseconds } = await engine.importGame(file);
        const game = Object.assign(await Game.atEnd({ ...record, custom: true }), { milliseconds });
        const offer = {
          label: `Import the ${counted(game.state.moves, "move")} before it`,
          run: () => this.#session.open(() => this.#welcome(game, null)),
        };
        if (!fault) return await this.#welcome(game, note);
        notify("file", `${refusal}: ${fault}.`, { sticky: true, action: game.state.moves > 0 ? offer : undefined });
      } catch (error) {
        notify("file", `${refusal}: ${messageOf(error)}.`, { sticky: true });
      }
      return null;
    });
  }

  /** @param {Game} game @param {string | null} note */
  async #welcome(game, note) {
    if (note) notify("file", sentence(note), { sticky: true });
    else dismiss("file");
    const twin = await this.#library.twinOf(game);
    if (twin) twin.milliseconds = game.milliseconds;
    this.imported.publish({ game: twin ?? game, isNew: !twin });
    return twin ?? game;
  }
}
