import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser/support/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { launchOptions, viewport: { width: 1280, height: 900 }, screenshot: "only-on-failure" },
});
