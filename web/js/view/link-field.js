// A link to a game, with a button that copies it and a word on where it works.

import { footnote } from "../base/dom.js";
import { t } from "../base/language.js";
import { paragraph } from "../base/words.js";
import { ADDRESS } from "../system.js";
import { notify } from "./notices.js";

/** Where a link to this page can be opened, if not everywhere. */
function reach() {
  const { hostname } = new URL(ADDRESS);
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return t("link-this-computer");
  if (/^(10|172\.(1[6-9]|2\d|3[01])|192\.168)\.[\d.]+$|\.local$|^[^.]+$/.test(hostname)) return t("link-this-network");
  return null;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {"link" | "result"} what */
export async function copy(field, what) {
  field.select();
  // `navigator.clipboard` needs HTTPS, which a page served to a phone does not have.
  const isCopied = await (navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  notify("link", isCopied ? t("copied", { what }) : t("selected", { what }));
}

/** What to say beside a link to this page. Null if it opens everywhere. */
export function noteOnReach() {
  const place = reach();
  return place && footnote(paragraph([place, t("link-elsewhere")]));
}

/** @param {HTMLInputElement} field @param {HTMLElement} button */
export function setUpLinkField(field, button) {
  button.onclick = () => copy(field, "link");
  button.parentElement?.after(noteOnReach() ?? "");
}
