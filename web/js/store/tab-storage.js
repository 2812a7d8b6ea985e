// Work that lasts as long as its tab, through Back and a reload.

/** @param {string} key @returns {any} Null if there is none. */
export function keptInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function keepInTab(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Where storage is blocked, the page has said so already.
  }
}
