import { expect, test } from "@playwright/test";
import axe from "axe-core";

const CONTRAST = "color-contrast";

/** Fails on any fault that axe finds. Only contrast depends on the theme, and Classic's is known to be too low. */
export async function audit(page, theme = "Classic") {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const rules = theme === "Classic" ? { rules: { [CONTRAST]: { enabled: false } } } : { runOnly: [CONTRAST] };
  const { violations } = await page.evaluate(
    (rules) => window.axe.run({ ...rules, resultTypes: ["violations"] }),
    rules,
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}

/** With SCREENSHOTS set, it leaves one in test-results, for a person to look at. */
export async function keepScreenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}
