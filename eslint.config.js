import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", ".cache"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-explicit-any": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      // Foundry's types are extended through declared namespaces, and its first sheet class is too deep to check.
      "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }],
      "@typescript-eslint/ban-ts-comment": ["error", { "ts-ignore": "allow-with-description" }],
    },
  },
  {
    files: ["{src,scripts}/**/*.ts"],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ["src/rules/**"],
    rules: {
      "no-restricted-globals": ["error", { name: "Date", message: "The rules must replay alike: they have no clock." }],
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "Roll the dice that the caller passes in." },
      ],
    },
  },
);
