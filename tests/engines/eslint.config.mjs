import js from "@eslint/js";
import ts from "typescript-eslint";

// tsc knows the browser's globals, and reports names that are not defined.
export default [
  js.configs.recommended,
  ...ts.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { rules: { "no-undef": "off", eqeqeq: "error" } },
];
