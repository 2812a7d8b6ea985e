import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "site", "test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  // Tests and scripts run in Node, and pass functions into the page.
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
];
