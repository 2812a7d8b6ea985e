// Brings games out of storage or a link, and chooses the one that the page opens with.

import { Topic } from "../base/async.js";
import { t } from "../base/language.js";
import { messageOf } from "../base/words.js";
import * as engine from "../engine/engine.js";
import * as games from "../store/games.js";
import { looksWhole, openingOf } from "../store/summary.js";
import { dailyRequest, gamesByDay } from "./daily.js";
import { Game } from "./game.js";
import { linkedGame } from "./link.js";

/** @import { GameRequest } from "../engine/engine.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { Link } from "./link.js" */
/** @import { Saver } from "./saver.js" */

/** What the player should know of a link that was opened. @type {Topic<string>} */
export const linkRemarked = new Topic();
/** A saved game has failed to load, for this cause. @type {Topic<string>} */
export const damageFound = new Topic();

/** @param {GameRequest} request */
export const deal = async (request) => new Game(await engine.start(request));

/** A game by the rules that the player has chosen. @param {Settings} settings */
export const dealUsual = ({ values }) => deal({ ...values.rules, seed: values.seed }).catch(() => deal({}));

/** A day has one game, so the one that was begun goes on. @param {string} day */
async function openDaily(day) {
  const [request, stored] = [dailyRequest(day), await games.list().catch(() => [])];
  const id = gamesByDay(stored.map(([, summary]) => summary).filter(looksWhole)).get(day)?.id;
  return (id && (await load(id))) || deal(request);
}

/** @param {Link} request */
export async function dealLinked({ daily, ...request }) {
  try {
    if (daily) return await openDaily(daily.trim());
    const record = await engine.start(request);
    if (record.note) linkRemarked.publish(record.note);
    return new Game(record);
  } catch (error) {
    linkRemarked.publish(t("link-no-game", { cause: messageOf(error) }));
    return null;
  }
}

/** The game, or what is wrong with it, or neither if there is none. @param {string} id @returns {Promise<{ game?: Game, damage?: string }>} */
export async function examine(id) {
  const { summary, steps, times } = await games.read(id);
  if (summary === undefined) return {};
  try {
    if (summary.version !== 1) throw new Error(t("unknown-format"));
    return { game: await Game.restore(summary, steps, times) };
  } catch (error) {
    return { damage: error instanceof TypeError ? t("part-missing") : messageOf(error) };
  }
}

/** A damaged game stays in storage as it is. @param {string} id */
export async function load(id) {
  const { game, damage } = await examine(id);
  if (damage) {
    damageFound.publish(damage);
    await games.addSuspect(id);
  }
  return game ?? null;
}

/** The linked game, or else the one in progress, or else a new one. @param {Saver} saver @param {Settings} settings @param {string} [pinned] The id of this tab's own game. */
export async function firstGame(saver, settings, pinned) {
  const loadSaved = async () => {
    const id = pinned && (await games.stampOf(pinned)) ? pinned : await games.currentId();
    return typeof id === "string" ? load(id) : null;
  };
  const saved = await loadSaved().catch((error) => saver.report(error));
  const request = linkedGame();
  const linked = request && (await dealLinked(request));
  if (saved && (!linked || linked.id === saved.id || (openingOf(linked) === openingOf(saved) && !saved.state.over)))
    return { game: saved };
  return { game: linked || (await dealUsual(settings)), replaced: saved ?? undefined };
}
