// The layout of IndexedDB, and the steps from each version of it to the next.

/** A game's moves, and their times, are stored in chunks of this many. */
export const STEPS_PER_CHUNK = 1024;

export const STORES = /** @type {const} */ (["games", "chunks", "bests", "values", "practice"]);

/**
 * Entry n takes the database from version n to version n + 1. To change the layout, add an entry: never edit one that
 * has been released. An upgrade is one transaction, so either all of its steps happen or none does.
 * @type {((upgrade: IDBTransaction) => void)[]}
 */
export const MIGRATIONS = [
  ({ db }) => ["games", "chunks", "bests", "values"].forEach((name) => db.createObjectStore(name)),
  ({ db }) => db.createObjectStore("practice"),
];
