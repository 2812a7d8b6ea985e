// The desktop app's window and dialogs, in place of web/js/system.js.

/** @import * as Browser from "../../../../web/js/system.js" */
/** @import { ServedPicture } from "../../../../web/js/engine/transport.js" */

/** Nothing opens the window's own address, so links name the one at which `twenty48` serves the page. */
export const ADDRESS = "http://127.0.0.1:2048/";

/** @param {string} path @param {BodyInit} [body] */
async function ask(path, body) {
  const response = await fetch(`desktop/${path}`, body === undefined ? {} : { method: "POST", body });
  if (!response.ok) throw new Error((await response.json()).error.message);
  return response;
}

/** @type {typeof Browser.download} */
export async function download(name, content) {
  // WebKit hands a custom protocol no Blob.
  const body = content instanceof Blob ? await content.arrayBuffer() : content;
  return (await (await ask(`export?${encodeURIComponent(name)}`, body)).json()) !== null;
}

/** @type {typeof Browser.chooseFolderWith} */
export function chooseFolderWith(button, use, fail) {
  const reader = (/** @type {string} */ name) => async () => (await ask(`picture?${encodeURIComponent(name)}`)).blob();
  const choose = async () => {
    /** @type {Omit<ServedPicture, "read">[] | null} */
    const listing = await (await ask("folder")).json();
    if (listing) use(listing.map(({ name, size }) => ({ name, size, read: reader(name) })));
  };
  button.onclick = () => choose().catch(fail);
}

const close = { run: () => ask("close"), anywhere: true };

/** @type {typeof Browser.windowShortcuts} */
export const windowShortcuts = {
  "ctrl+q": close,
  "ctrl+w": close,
  f11: { run: () => ask("fullscreen"), anywhere: true },
  // In a panel or a field, Escape leaves that instead.
  escape: { run: () => ask("leave-fullscreen") },
};

/** @type {typeof Browser.joinWindow} */
export function joinWindow({ finish, warn }) {
  addEventListener("closing", () => finish().finally(() => ask("saved")));
  // The web view's menu offers Back and Reload. In a field it offers Paste.
  addEventListener("contextmenu", (event) => {
    if (!(event.target instanceof Element && event.target.matches("input, textarea"))) event.preventDefault();
  });
  const report = async () => /** @type {string[]} */ (await (await ask("playable")).json()).forEach(warn);
  // The second frame begins once the first has been drawn. A window that opens hidden has no frames.
  if (document.hidden) void report();
  else requestAnimationFrame(() => requestAnimationFrame(report));
}
