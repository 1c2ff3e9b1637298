import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

// The paths are from the top of the project, since the scripts of the table lie under its src/.
export default defineConfig(
  { ignores: ["web/bound", "web/dist", "web/target"] },
  js.configs.recommended,
  {
    files: ["web/src/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Text from a script stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  // The type checker finds undefined names in a script. A test's code runs partly in Node and partly in the page.
  { files: ["src/**", "web/test/**"], rules: { "no-undef": "off" } },
);
