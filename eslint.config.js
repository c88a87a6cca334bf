import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/", ".venv*/", "**/*.d.ts"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    // Prettier leaves a template's expression on one line, however long.
    rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 100] },
  },
];
