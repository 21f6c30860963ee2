// The rules for codegen/weft/dev/page. tools/setup installs the packages in .tools/page, out of this folder's reach.

import { createRequire } from "node:module";

const installed = createRequire(new URL("../../.tools/page/", import.meta.url));

const PARSES_HTML = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  installed("@eslint/js").configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-lines": ["error", 500],
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...PARSES_HTML.map((property) => ({ property, message: "A game's text must stay text. Use h() of dom.js." })),
      ],
      "no-shadow": "error",
      // tsc knows the browser's names, and reports any other.
      "no-undef": "off",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
