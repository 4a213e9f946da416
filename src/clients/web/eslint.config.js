import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-lines-per-function": ["error", 60],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Show names as text." })),
      ],
      "no-shadow": "error",
      "prefer-const": "error",
    },
  },
];
