// Registers the service worker, which only the static site has.

import { newRelease } from "./news.js";

export function keepOffline() {
  // Plain HTTP and blocked storage both rule a service worker out. The game then needs its host, and no more.
  try {
    let hadRelease = navigator.serviceWorker.controller !== null;
    navigator.serviceWorker.oncontrollerchange = () => {
      if (hadRelease) newRelease.publish();
      hadRelease = true;
    };
    navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(() => {});
  } catch {
    return;
  }
}
