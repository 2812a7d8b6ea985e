import { existsSync } from "node:fs";
import path from "node:path";

const onPath = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));

/** The headless shell runs the suite twice as fast as a whole browser. */
const BROWSERS = ["chromium-headless-shell", "chromium", "google-chrome"];

export const launchOptions = {
  // Without any of these, Playwright's own Chromium is used.
  executablePath: process.env.CHROMIUM ?? BROWSERS.flatMap(onPath).find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 900 } },
  phone: { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
};
