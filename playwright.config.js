import { defineConfig } from "@playwright/test";

import { launchOptions, SCREENS } from "./tests/browser/support/chromium.js";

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
      testIgnore: hosting === "served" ? "static-site.spec.js" : "server.spec.js",
    })),
  ),
});
