import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/dist/", "**/.venv/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  { files: ["**/test/**", "bench/js/**", "crates/waygrid-wasm/build*.js"], languageOptions: { globals: globals.node } },
];
