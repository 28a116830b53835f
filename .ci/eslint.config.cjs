const globals = require("globals");

module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { sourceType: "module", globals: globals.browser } },
  { files: ["**/*.cjs"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
