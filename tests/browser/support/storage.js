/** Reads the page's whole database or, given its contents, writes them. Bytes travel as `{ bytes: [...] }`. */
export const storage = (page, contents) =>
  page.evaluate(async (text) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("twenty48"));
    const given = text && JSON.parse(text, (key, value) => (key === "bytes" ? new Uint8Array(value).buffer : value));
    const found = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name, "readwrite").objectStore(name);
      for (const [key, value] of given?.[name] ?? []) store.put(value, key);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      found[name] = keys.map((key, index) => [key, values[index]]);
    }
    return found;
  }, JSON.stringify(contents));
