// The settings that CSS reads.

import { setVariables } from "../base/dom.js";

/** @import { Settings } from "../store/settings.js" */

/** @param {Settings} settings */
export function applyLook(settings) {
  const draw = () => {
    const { tempo, pictureFit, pictureNumbers } = settings.values;
    setVariables(document.documentElement, {
      tempo: tempo >= 0 && tempo <= 2 ? tempo : 1,
      "picture-fit": pictureFit === "contain" ? "contain" : "cover",
      number: pictureNumbers ? "inherit" : "hidden",
    });
  };
  settings.watch(["tempo", "pictureFit", "pictureNumbers"], draw);
  draw();
}
