// Tags in a test's title say where it runs. Without any, that is served, at desktop size.
//
//   @static, @phone             there instead; add @served or @desktop to run it on both
//   @smoke                      on all four pairs
//   @one-hosting, @one-screen   it stays where it is even with EVERY_PAIR, which runs all others on all four

import { defineConfig } from "@playwright/test";

import { launchOptions, SCREENS } from "./tests/browser/support/chromium.js";

const HOSTING = { usual: "served", other: "static", pin: "one-hosting" };
const SCREEN = { usual: "desktop", other: "phone", pin: "one-screen" };

/** Matches the tests that do not run on this choice of hosting or of screen. */
function leftOut(choice, { usual, other, pin }) {
  const isElsewhere = choice === usual ? `(?=.*@${other})(?!.*@${usual})` : `(?!.*@${other})`;
  return new RegExp(`^(?!.*@smoke)${isElsewhere}${process.env.EVERY_PAIR ? `.*@${pin}` : ""}`);
}

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  // Drawing animations and caching the static site are slow, so only the tests that are about them turn them on.
  use: { launchOptions, reducedMotion: "reduce", serviceWorkers: "block", screenshot: "only-on-failure" },
  projects: [HOSTING.usual, HOSTING.other].flatMap((hosting) =>
    Object.entries(SCREENS).map(([screen, use]) => ({
      name: `${hosting}-${screen}`,
      use: { hosting, ...use },
      grepInvert: [leftOut(hosting, HOSTING), leftOut(screen, SCREEN)],
    })),
  ),
});
