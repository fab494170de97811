import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "web/page/generated"] },
  js.configs.recommended,
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["web/page/**/*.js", "tests/tests/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": ["error", { destructuring: "all" }] },
  },
];
