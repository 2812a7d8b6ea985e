// What the static site's transport has to say besides its replies.

import { Topic } from "../base/async.js";

/** @type {Topic<boolean>} */
export const fetchingNetwork = new Topic();

/** The size of the board whose stored table it was. @type {Topic<string>} */
export const tableDamaged = new Topic();

/** The browser had no room for the table of a board of this size. @type {Topic<string>} */
export const tableUnkept = new Topic();

/** A reload would bring it. @type {Topic} */
export const newRelease = new Topic();
