// Which game is on screen, and what becomes of the others.

import { messageOf, Topic } from "../async.js";
import { capitalised, counted } from "../dom.js";
import * as engine from "../engine/engine.js";
import { persist } from "../store/database.js";
import * as games from "../store/games.js";
import { download } from "../system.js";
import { dismiss, notify } from "../view/notices.js";
import { Game } from "./game.js";
import { linkedGame, pinnedGame, pinToTab, rulesOf } from "./link.js";

/** @import { GameRecord, GameRequest } from "../engine/protocol.js" */
/** @import { Saver } from "../store/saver.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { GameSummary } from "./game.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{ id: string, summary: GameSummary | null }} Listed A damaged game has no summary. */

/** A line of play this long is worth keeping, or telling the player where it went. */
const SUBSTANTIAL_MOVES = 20;

/** The ids of games that failed to load. @type {Set<string>} */
const damaged = new Set();

/** Whether it can at least be listed. @param {any} summary @returns {summary is GameSummary} */
const looksWhole = (summary) =>
  summary?.version === 1 &&
  Array.isArray(summary.state?.cells) &&
  [summary.updated, summary.state.score, summary.state.moves, summary.setup?.rows].every(Number.isFinite) &&
  Boolean(summary.help);

/** @param {GameRequest} request */
const deal = async (request) => new Game(await engine.start(request));

/** @param {GameRequest} request */
const dealLinked = (request) =>
  deal(request).catch((error) => {
    notify("link", `This link is not a game: ${messageOf(error)}.`, { sticky: true });
    return null;
  });

/** A damaged game stays in storage as it is, and the player is told. @param {string} id */
async function load(id) {
  const { summary, steps } = await games.read(id);
  if (summary === undefined) return null;
  try {
    if (summary.version !== 1) throw new Error("it is not in a format that this release knows");
    return await Game.restore(summary, steps);
  } catch (error) {
    damaged.add(id);
    const cause = error instanceof TypeError ? "part of it is missing" : messageOf(error);
    notify("damaged", `A saved game is damaged (${cause}). It is kept aside in My games.`, { sticky: true });
    return null;
  }
}

/** @param {Game} game */
const opening = (game) => JSON.stringify([games.rulesKey(game.setup), game.setup.seed, game.start.cells]);

/** The linked game, or else the one in progress, or else a new one. @param {Saver} saver @param {Settings} settings */
export async function firstGame(saver, { values }) {
  const loadSaved = async () => {
    const pinned = pinnedGame();
    const id = pinned && (await games.stampOf(pinned)) ? pinned : await games.currentId();
    return typeof id === "string" ? load(id) : null;
  };
  const saved = await loadSaved().catch((error) => saver.failed.publish(error));
  const request = linkedGame();
  const linked = request && (await dealLinked(request));
  if (saved && (!linked || (opening(linked) === opening(saved) && !saved.state.over))) return { game: saved };
  const usual = () => deal({ ...values.rules, seed: values.seed }).catch(() => deal({}));
  return { game: linked || (await usual()), replaced: saved ?? undefined };
}

export class Library {
  /** @type {Topic<Game>} */
  imported = new Topic();
  #session;
  #saver;
  #settings;
  #shown;

  /** @param {Session} session @param {Saver} saver @param {Settings} settings @param {Game} [replaced] The game that a link took the place of. */
  constructor(session, saver, settings, replaced) {
    this.#settings = settings;
    this.#session = session;
    this.#saver = saver;
    this.#shown = replaced ?? session.game;
    this.#onOpen();
    session.changed.subscribe(({ cause }) => (cause === "open" ? this.#onOpen() : saver.save(session.game)));
    session.changed.subscribe(({ cause }) => cause === "move" && session.game.state.won && persist());
    session.helped.subscribe(() => saver.save(session.game));
    session.branching.subscribe((game) => game.redoable >= SUBSTANTIAL_MOVES && this.#keepWholeLine(game));
    saver.forked.subscribe((game) => {
      if (game === session.game) this.#makeCurrent();
      notify("fork", "Another tab has changed this game. Both versions are in My games.");
    });
    addEventListener("focus", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
  }

  /** @param {GameRequest} [rules] By default, those in play. */
  newGame(rules) {
    return this.#session.open(() =>
      deal({ ...(rules ?? rulesOf(this.#session.game.setup)), seed: this.#settings.values.seed }),
    );
  }

  /** Opens a record, at its end, as a game of its own. It may be anybody's, so its score counts apart. @param {GameRecord} record */
  takeUp(record) {
    return this.#session.open(() => Game.atEnd({ ...record, custom: true }));
  }

  /** @param {string} id */
  resume(id) {
    return this.#session.open(() => this.find(id));
  }

  /** Null if it is damaged or gone. @param {string} id */
  async find(id) {
    await this.#saver.settled();
    return this.#inMemory(id) ?? load(id);
  }

  /** Newest first, including those that storage refused. @returns {Promise<Listed[]>} */
  async list() {
    const stored = new Map(await games.list().catch(() => []));
    for (const game of [...this.#saver.unsaved, this.#session.game]) stored.set(game.id, game.summary(game.stamp));
    const listed = [...stored].map(([id, summary]) => ({
      id,
      summary: looksWhole(summary) && !damaged.has(id) ? summary : null,
    }));
    return listed.sort((a, b) => (b.summary?.updated ?? 0) - (a.summary?.updated ?? 0));
  }

  /** @param {string} id */
  async remove(id) {
    if (id === this.#session.game.id) await this.newGame();
    await this.#saver.settled();
    const game = this.#inMemory(id);
    if (game) this.#saver.unsaved.delete(game);
    await games.remove(id).catch((error) => this.#saver.failed.publish(error));
    dismiss("left");
  }

  /** A damaged game is exported raw, for whoever wants to rescue it. @param {string} id */
  async export(id) {
    try {
      const game = this.#inMemory(id) ?? (await load(id));
      if (!game) return await download("twenty48-damaged-game.json", JSON.stringify(await games.read(id)));
      const { setup, state } = game;
      await download(
        `twenty48-${setup.rows}x${setup.columns}-${state.score}.2048`,
        await engine.exportGame(game.record(state.moves)),
      );
    } catch (error) {
      notify("file", `The game was not exported: ${messageOf(error)}.`, { sticky: true });
    }
  }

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
        const { record, fault, note } = await engine.importGame(file);
        const game = await Game.atEnd({ ...record, custom: true });
        const offer = {
          label: `Import the ${counted(game.state.moves, "move")} before it`,
          run: () => this.#session.open(async () => this.#welcome(game, null)),
        };
        if (!fault) return this.#welcome(game, note);
        notify("file", `${refusal}: ${fault}.`, { sticky: true, action: game.state.moves > 0 ? offer : undefined });
      } catch (error) {
        notify("file", `${refusal}: ${messageOf(error)}.`, { sticky: true });
      }
      return null;
    });
  }

  /** @param {Game} game @param {string | null} note */
  #welcome(game, note) {
    if (note) notify("file", `${capitalised(note)}.`, { sticky: true });
    else dismiss("file");
    this.imported.publish(game);
    return game;
  }

  /** @param {string} id */
  #inMemory(id) {
    return [this.#session.game, ...this.#saver.unsaved].find((game) => game.id === id);
  }

  /** @param {Game} game */
  #keepWholeLine(game) {
    const text = `The ${counted(game.redoable, "move")} that you took back are kept as a game in My games.`;
    const keep = async () => {
      this.#saver.save(await Game.atEnd(game.record(game.steps.count)));
      notify("branch", text);
    };
    this.#quietly(keep());
  }

  #onOpen() {
    const [left, game] = [this.#shown, this.#session.game];
    this.#shown = game;
    // Opening a saved game writes nothing, so that another tab which plays it is not disturbed.
    if (!game.stamp) this.#saver.save(game);
    this.#makeCurrent();
    if (left.id === game.id) return;
    dismiss("left");
    if (left.steps.count >= SUBSTANTIAL_MOVES && !left.state.over) {
      notify("left", "Your other game is in My games.", {
        action: { label: "Go back", run: () => this.resume(left.id) },
      });
    } else if (left.steps.count === 0 && !left.custom) {
      this.#quietly(this.#forget(left));
    }
  }

  /** Unless another tab has played it meanwhile. @param {Game} game */
  async #forget(game) {
    await this.#saver.settled();
    this.#saver.unsaved.delete(game);
    await games.remove(game.id, game.stamp);
  }

  #makeCurrent() {
    pinToTab(this.#session.game.id);
    this.#quietly(games.setCurrentId(this.#session.game.id));
  }

  /** On coming back to this tab, takes up the game where another tab left it. */
  #catchUp() {
    const { game } = this.#session;
    const { stamp, state } = game;
    const isUntouched = () => game === this.#session.game && game.state === state && !this.#saver.isBehind(game);
    if (document.hidden || !isUntouched()) return;
    const follow = async () => {
      const stored = await games.stampOf(game.id);
      if (stored && stored !== stamp && isUntouched()) await this.#session.open(() => load(game.id));
    };
    this.#quietly(follow());
  }

  /** @param {Promise<unknown>} work */
  #quietly(work) {
    work.catch((error) => this.#saver.failed.publish(error));
  }
}
