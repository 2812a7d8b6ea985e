// The desktop app's transport, in place of web/js/engine/transport.js.

import { t } from "../base/language.js";

/** @import { Message, ServedPicture } from "../../../../../web/js/engine/transport.js" */

export const describeOutage = () => t("window-engine-slow");

let lastJob = 0;

/** @param {Message} message @param {AbortSignal} [signal] @returns {Promise<unknown>} */
export async function send(message, signal) {
  // WebKit hands a custom protocol no Blob.
  const body = message.body instanceof Blob ? await message.body.arrayBuffer() : message.body;
  const job = `${performance.timeOrigin}-${++lastJob}`;
  const abandon = () => void fetch(`desktop/abandon?${job}`);
  signal?.addEventListener("abort", abandon);
  try {
    return await (await fetch(`api?${job}`, { method: "POST", body, signal })).json();
  } finally {
    signal?.removeEventListener("abort", abandon);
  }
}

/** @type {() => Promise<ServedPicture[] | null>} */
export const servedPictures = async () => null;

export function keepOffline() {}

/** Only the installed static site is a share target. @type {() => Promise<Blob | undefined>} */
export const takeSharedPicture = async () => undefined;
