import js from "@eslint/js";
import globals from "globals";

const MARKUP_FROM_STRINGS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

// A sentence anywhere, or a capitalised word where an element's text goes.
const ENGLISH = [
  "Literal[value=/^[A-Z][a-z’]+,? [a-z]/]",
  "TemplateElement[value.raw=/^[A-Z][a-z]+ |[a-z]{2} [a-z]+[.?!]/]",
  "CallExpression[callee.name=/^(h|fill|button|field|checkbox|toast|openDialog)$/] > Literal[value=/^[A-Z][a-z]/]",
  "Property[key.value='aria-label'] > Literal.value",
  "Property[key.name=/^(alt|title|label)$/] > Literal.value",
];

const SCREENS = ["games", "overlay", "phone", "review", "room", "rules", "start", "study", "table", "watch"];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", 300],
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        ...ENGLISH.map((selector) => ({ selector, message: "Text comes from the catalogue: use t()." })),
      ],
      "no-restricted-properties": [
        "error",
        ...MARKUP_FROM_STRINGS.map((property) => ({
          property,
          message: "Names and words must stay text: build elements with h().",
        })),
      ],
    },
  },
  {
    ignores: ["**/static/app/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: `^(\\.\\./)+(app|${SCREENS.join("|")})/`,
              message: "Only app/ imports a screen. Move what two screens share into common/.",
            },
          ],
        },
      ],
    },
  },
];
