// The page has one of each of these. Whatever shows or changes a game is given all of them.

import * as engine from "../engine/engine.js";
import { Autoplay } from "./autoplay.js";
import { Bests } from "./bests.js";
import { Consent } from "./consent.js";
import { CoachLevel } from "./level.js";
import { Library } from "./library.js";
import { Roster } from "./roster.js";
import { Session } from "./session.js";

/** @import { Settings } from "../store/settings.js" */
/** @import { Game } from "./game.js" */
/** @import { Saver } from "./saver.js" */

/** @typedef {Awaited<ReturnType<typeof partsFor>>} Parts */

/** @param {Game} game The first on screen. @param {Saver} saver @param {Settings} settings */
export async function partsFor(game, saver, settings) {
  const session = new Session(game, (await engine.describe(game.setup)).maxMoves);
  const library = new Library(session, saver, settings);
  const roster = new Roster(session, settings);
  const level = new CoachLevel(session, library, settings);
  const consent = new Consent(session, settings);
  const autoplay = new Autoplay({ session, settings, roster, level, consent });
  const bests = new Bests(() => [...saver.unsaved, session.game]);
  await bests.load().catch((error) => saver.report(error));
  return { settings, saver, session, library, roster, level, consent, autoplay, bests };
}
