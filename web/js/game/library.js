// Which game is on screen, and what becomes of the others.

import { messageOf } from "../async.js";
import * as engine from "../engine/engine.js";
import * as games from "../store/games.js";
import { notify } from "../view/notices.js";
import { Game } from "./game.js";
import { linkedGame, pinnedGame, pinToTab } from "./link.js";

/** @import { GameRequest, Setup } from "../engine/protocol.js" */
/** @import { Saver } from "../store/saver.js" */
/** @import { Session } from "./session.js" */

/** @param {Setup} setup @returns {GameRequest} */
export const rulesOf = ({ rows, columns, spawn, goal }) => ({ size: `${rows}x${columns}`, spawn, goal: String(goal) });

/** @param {GameRequest} request */
const deal = async (request) => new Game(await engine.start(request));

/** A damaged game stays in storage as it is, and the player is told. @param {string} id */
async function load(id) {
  const { summary, steps } = await games.read(id);
  if (summary === undefined) return null;
  try {
    if (summary.version !== 1) throw new Error("it is not in a format that this release knows");
    return await Game.restore(summary, steps);
  } catch (error) {
    const cause = error instanceof TypeError ? "part of it is missing" : messageOf(error);
    notify("damaged", `A saved game is damaged (${cause}). It has been kept aside, untouched.`, { sticky: true });
    return null;
  }
}

/** @param {Game} game */
const opening = (game) => JSON.stringify([games.rulesKey(game.setup), game.setup.seed, game.start.cells]);

/** The linked game, or else the one in progress, or else a new one. @param {Saver} saver */
export async function firstGame(saver) {
  const loadSaved = async () => {
    const pinned = pinnedGame();
    const id = pinned && (await games.stampOf(pinned)) ? pinned : await games.currentId();
    return typeof id === "string" ? load(id) : null;
  };
  const saved = await loadSaved().catch((error) => saver.failed.publish(error));
  const request = linkedGame();
  const linked =
    request &&
    (await deal(request).catch((error) => {
      notify("link", `This link is not a game: ${messageOf(error)}.`, { sticky: true });
    }));
  if (saved && (!linked || (opening(linked) === opening(saved) && !saved.state.over))) return { game: saved };
  return { game: linked || (await deal({})), replaced: saved ?? undefined };
}

export class Library {
  #session;
  #saver;
  #shown;

  /** @param {Session} session @param {Saver} saver @param {Game} [replaced] The game that a link took the place of. */
  constructor(session, saver, replaced) {
    this.#session = session;
    this.#saver = saver;
    this.#shown = replaced ?? session.game;
    this.#onOpen();
    session.changed.subscribe(({ cause }) => (cause === "open" ? this.#onOpen() : saver.save(session.game)));
    saver.forked.subscribe((game) => {
      if (game === session.game) this.#makeCurrent();
      notify("fork", "Another tab has changed this game. Both versions are kept.");
    });
    addEventListener("focus", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
  }

  /** @param {GameRequest} [request] By default, the rules in play. */
  newGame(request) {
    return this.#session.open(() => deal(request ?? rulesOf(this.#session.game.setup)));
  }

  #onOpen() {
    const [left, game] = [this.#shown, this.#session.game];
    this.#shown = game;
    // Opening a saved game writes nothing, so that another tab which plays it is not disturbed.
    if (!game.stamp) this.#saver.save(game);
    this.#makeCurrent();
    if (left.id !== game.id && left.steps.count === 0) {
      this.#quietly(this.#saver.settled().then(() => games.remove(left.id, left.stamp)));
    }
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
