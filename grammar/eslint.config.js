import js from "@eslint/js";

// The type check finds undefined names, and knows those of Node and of tree-sitter.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
