// Which game is on screen, and what becomes of the others.

import { Topic } from "../base/async.js";
import { persist } from "../store/database.js";
import * as games from "../store/games.js";
import { looksWhole, openingOf, unionOf } from "../store/summary.js";
import { hearOtherTabs, tellOtherTabs } from "../store/tabs.js";
import { today } from "./daily.js";
import { Game } from "./game.js";
import { rulesOf } from "./link.js";
import { deal, examine, load } from "./loading.js";

/** @import { GameRequest } from "../engine/engine.js" */
/** @import { GameRecord } from "../engine/protocol.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { GameSummary, Marks } from "../store/summary.js" */
/** @import { Saver } from "./saver.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{ id: string, summary: GameSummary | null }} Listed A damaged game has no summary. */

/** A line of play this long is worth keeping, or telling the player where it went. */
const SUBSTANTIAL_MOVES = 20;

/** Nothing in it is the player's own. @param {Game} game */
const isUntouched = (game) => game.steps.count === 0 && !game.custom;

export class Library {
  /** The list of games may have changed, here or in another tab. @type {Topic} */
  changed = new Topic();
  /** The id of a game in progress that another has just replaced; null once that is old news. @type {Topic<string | null>} */
  putAway = new Topic();
  /** So many moves that were taken back have become a game of their own. @type {Topic<number>} */
  lineKept = new Topic();
  /** The game that was on screen until another tab deleted it. @type {Topic<Game>} */
  deletedElsewhere = new Topic();
  /** Games that another tab's doings put on screen here. A new tab should not open them for that. @type {WeakSet<Game>} */
  #unasked = new WeakSet();
  #session;
  #saver;
  #settings;
  #shown;

  /** @param {Session} session @param {Saver} saver @param {Settings} settings */
  constructor(session, saver, settings) {
    this.#settings = settings;
    this.#session = session;
    this.#saver = saver;
    this.#shown = session.game;
    session.changed.subscribe(({ cause }) =>
      cause === "open" ? this.#onOpen(!this.#unasked.delete(session.game)) : this.#onMove(),
    );
    games.changed.subscribe(({ summary }) => summary && summary.length >= SUBSTANTIAL_MOVES && persist());
    session.marked.subscribe(() => saver.save(session.game));
    session.branching.subscribe(
      (game) => game.redoable >= SUBSTANTIAL_MOVES && this.#quietly(this.#keepWholeLine(game)),
    );
    saver.saved.subscribe(() => this.changed.publish());
    hearOtherTabs("game", () => this.changed.publish());
    hearOtherTabs("removed", (id) => this.#onRemovedElsewhere(id));
    addEventListener("focus", () => this.catchUp());
    document.addEventListener("visibilitychange", () => this.catchUp());
  }

  /** Takes charge of the page's first game. @param {Game} [replaced] The game that a link took the place of. */
  begin(replaced) {
    this.#shown = replaced ?? this.#shown;
    // A link that is only looked at does not take the place of the game in progress.
    this.#onOpen(replaced ? replaced.steps.count === 0 : !this.#session.game.stamp);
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

  /** Says whether an imported game was the player's own, unaided. @param {string} id @param {boolean} isClaimed */
  async claim(id, isClaimed) {
    const game = await this.find(id);
    if (game && game.isClaimed !== isClaimed) this.mark(game, { isClaimed });
  }

  /** @param {Game} game @param {Marks} marks */
  mark(game, marks) {
    if (game === this.#session.game) return this.#session.mark(marks);
    game.marks = { ...game.marks, ...marks };
    this.#saver.save(game);
  }

  /** Takes the times and variations that only another copy of its moves has. @param {string} id @param {Game} copy */
  async enrich(id, { milliseconds, marks }) {
    const game = milliseconds.length > 0 || marks.variations ? await this.find(id) : null;
    if (!game) return;
    const [variations, isUntimed] = [unionOf(game.marks.variations, marks.variations), game.milliseconds.length === 0];
    if (isUntimed) game.steps.markChanged(0);
    if (isUntimed) game.milliseconds = milliseconds;
    if (isUntimed || JSON.stringify(variations) !== JSON.stringify(game.marks.variations ?? []))
      this.mark(game, { variations });
  }

  /** Null if it is damaged or gone. @param {string} id */
  async find(id) {
    if (id !== this.#session.game.id) await this.#saver.settled();
    const game = this.inMemory(id) ?? (await load(id));
    if (!game) this.changed.publish();
    return game;
  }

  /** The game here that has the same start and the same moves, if there is one. @param {Game} game */
  async twinOf(game) {
    const { moves, score } = game.state;
    for (const { id, summary } of await this.list()) {
      if (summary?.state.moves !== moves || summary.state.score !== score) continue;
      const other = openingOf(summary) === openingOf(game) ? await this.find(id) : null;
      if (other?.steps.slice(0, moves) === game.steps.slice(0, moves)) return other;
    }
    return null;
  }

  /** Newest first, including those that storage refused. @returns {Promise<Listed[]>} */
  async list() {
    const wasBehind = this.#saver.isBehind(this.#session.game);
    const stored = new Map(await games.list().catch(() => []));
    for (const id of await games.suspects().catch(() => [])) {
      // It is tried again, since another release may have marked it.
      if ((await examine(id)).damage) stored.set(id, null);
    }
    // A link that was only looked at leaves a game that nobody has played.
    for (const [id, summary] of stored)
      if (looksWhole(summary) && summary.length === 0 && !summary.custom) stored.delete(id);
    for (const game of [...this.#saver.unsaved, this.#session.game]) {
      // Another tab may have played on in the game that is on screen here.
      if (wasBehind || this.#saver.isBehind(game) || !looksWhole(stored.get(game.id)))
        stored.set(game.id, game.summary(game.stamp));
    }
    const listed = [...stored].map(([id, summary]) => ({ id, summary: looksWhole(summary) ? summary : null }));
    return listed.sort((a, b) => (b.summary?.updated ?? 0) - (a.summary?.updated ?? 0));
  }

  /** Of the games that are not damaged, newest first. */
  async summaries() {
    return (await this.list()).flatMap(({ summary }) => summary ?? []);
  }

  /** @param {string} id */
  async remove(id) {
    if (id === this.#session.game.id) await this.newGame();
    await this.#saver.settled();
    const game = this.inMemory(id);
    if (game) this.#saver.abandon(game);
    await games.remove(id).then(
      () => tellOtherTabs("removed", id),
      (error) => this.#saver.report(error),
    );
    this.putAway.publish(null);
    this.changed.publish();
  }

  /** @param {string} id */
  async #onRemovedElsewhere(id) {
    const { game } = this.#session;
    if (game.id === id && !isUntouched(game)) {
      this.#saver.abandon(game);
      await this.#openUnasked(deal(rulesOf(game.setup)));
      this.putAway.publish(null);
      this.deletedElsewhere.publish(game);
    }
    this.changed.publish();
  }

  /** The game on screen, or one that storage has refused. @param {string} id */
  inMemory(id) {
    return [this.#session.game, ...this.#saver.unsaved].find((game) => game.id === id);
  }

  /** @param {Game} game */
  async #keepWholeLine(game) {
    const { redoable } = game;
    const line = await game.copy();
    // The game that goes on was begun first, and so stays the game of its day.
    line.marks = { ...line.marks, begun: { at: Date.now(), day: line.marks.begun?.day ?? today() } };
    this.#saver.save(line);
    this.lineKept.publish(redoable);
  }

  #onMove() {
    this.#saver.current = this.#session.game;
    this.#saver.save(this.#session.game);
  }

  /** @param {boolean} becomesCurrent Whether a new tab should open it. */
  #onOpen(becomesCurrent) {
    const [left, game] = [this.#shown, this.#session.game];
    this.#shown = game;
    this.#saver.current = becomesCurrent ? game : null;
    // Opening a saved game writes none of it, so that another tab which plays it is not disturbed.
    if (!game.stamp) this.#saver.save(game);
    else if (becomesCurrent) this.#quietly(games.setCurrentId(game.id));
    this.changed.publish();
    if (left.id === game.id) return;
    this.putAway.publish(left.steps.count >= SUBSTANTIAL_MOVES && !left.state.over ? left.id : null);
    if (isUntouched(left)) this.#quietly(this.#forget(left));
  }

  /** Unless another tab has played it meanwhile. A tab that plays it later saves it again. @param {Game} game */
  async #forget(game) {
    await this.#saver.settled();
    this.#saver.abandon(game);
    await games.remove(game.id, game.stamp);
    this.changed.publish();
  }

  /** Takes up the game where another tab, or a backup, has left it. */
  async catchUp() {
    const { game } = this.#session;
    const { stamp, state } = game;
    const isAsSaved = () => game === this.#session.game && game.state === state && !this.#saver.isBehind(game);
    if (document.hidden || !isAsSaved()) return;
    const follow = async () => {
      const stored = await games.stampOf(game.id);
      if (stored && stored !== stamp && isAsSaved()) await this.#openUnasked(load(game.id));
    };
    await this.#quietly(follow());
  }

  /** @param {Promise<Game | null>} coming */
  #openUnasked(coming) {
    return this.#session.open(() => coming.then((game) => (game && this.#unasked.add(game) ? game : null)));
  }

  /** @param {Promise<unknown>} work */
  #quietly(work) {
    return work.catch((error) => this.#saver.report(error));
  }
}
