import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

/** All that is in web/js. Each part imports only from those before it, so no two folders can form a circle. */
const LAYERS = ["catalogues/", "base/", "effects/", "system.js", "engine/", "store/", "game/", "view/"];
const FEATURES = [
  "input/",
  "look/",
  "ai/",
  "coach/",
  "timing/",
  "review/",
  "solver/",
  "sharing/",
  "settings/",
  "collection/",
  "practice/",
  "backup/",
  "panels/",
];
const ORDER = [...LAYERS, ...FEATURES, "main.js"];

/** The first move does not wait for these, so the other parts may name them only in `import()`. */
const FETCHED_ON_USE = [
  "effects/",
  "timing/",
  "review/",
  "solver/",
  "sharing/",
  "settings/",
  "collection/",
  "practice/",
  "backup/",
];

/** @param {string} part @param {number} place */
function importsOf(part, place) {
  const later = ORDER.slice(place + 1);
  const zone = {
    target: `web/js/${part}`,
    from: "web/js",
    except: ORDER.slice(0, place + 1),
    message: `${part} may import only from what comes before it in eslint.config.js.`,
  };
  const onUse = { regex: `/(${FETCHED_ON_USE.join("|")})`, message: "It is fetched on first use: call import()." };
  return {
    files: [part.endsWith("/") ? `web/js/${part}**/*.js` : `web/js/${part}`],
    rules: {
      "import-x/no-restricted-paths": ["error", { zones: [zone] }],
      // Types are imported in comments, which the rule above does not read.
      "no-warning-comments": ["error", { terms: later.map((other) => `./${other}`), location: "anywhere" }],
      "no-restricted-imports": ["error", { patterns: FETCHED_ON_USE.includes(part) ? [] : [onUse] }],
    },
  };
}

export default [
  { ignores: ["target", "site", "test-results", "web/js/catalogues"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  // Tests and scripts run in Node, and pass functions into the page.
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
  {
    files: ["web/js/**/*.js", "site-files/js/**/*.js"],
    plugins: { "import-x": importX },
    rules: { "import-x/no-cycle": "error" },
  },
  ...ORDER.map(importsOf),
];
