import { defineConfig } from "@playwright/test";

import { launchOptions, SCREENS } from "./tests/browser/support/chromium.js";

/** Unless EVERY_PAIR is set, all tests run served at desktop size, and the other pairs take only what they most change. */
const SHORT_RUN = process.env.EVERY_PAIR
  ? {}
  : {
      "served-phone": /@served/,
      "static-desktop": /(exact|nothing-lost|practice-data)\.spec|(ai|coach|practice|static-site)\.spec.*@any-screen/,
      "static-phone":
        /(accessible|ai|coach|daily|feel|play|practice|static-site)\.spec|Classic passes axe|Practice in Dracula|phone's photo/,
    };

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { launchOptions, screenshot: "only-on-failure" },
  projects: ["served", "static"].flatMap((hosting) =>
    Object.entries(SCREENS).map(([screen, use]) => ({
      name: `${hosting}-${screen}`,
      use: { hosting, ...use },
      // A test that no screen or no hosting can change says so in its title, and runs on just one.
      grepInvert: [...(screen === "desktop" ? [] : [/@any-screen/]), ...(hosting === "served" ? [] : [/@served/])],
      grep: SHORT_RUN[`${hosting}-${screen}`],
      testIgnore: hosting === "served" ? "static-site.spec.js" : "server.spec.js",
    })),
  ),
});
