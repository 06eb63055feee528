import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { TEST_NEEDS } from "./scripts/test-needs.ts";

const BROWSER = ["tests/browser/**/*.test.ts"];
const BUILT = TEST_NEEDS.map(([start]) => (start.endsWith("/") ? `${start}**/*.test.ts` : `${start}test.ts`));
const LONG = ["tests/**/*.long.test.ts"];
/** These replace a module, so each needs its own load of the code. */
const MOCKING = ["tests/exchange/formats.test.ts", "tests/upgrade/migrating.test.ts"];
const MOST_BROWSERS = 4;
const PATIENT = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "fast",
          include: ["tests/**/*.test.ts"],
          exclude: [...BUILT, ...LONG, ...MOCKING],
          // The code under test is pure, so these files can share one load of it.
          isolate: false,
          ...PATIENT,
        },
      },
      { test: { name: "mocking", include: MOCKING, ...PATIENT } },
      { test: { name: "long", include: LONG, ...PATIENT } },
      { test: { name: "built", include: BUILT, exclude: BROWSER, ...PATIENT } },
      {
        test: {
          name: "browser",
          include: BROWSER,
          // Each test has a browser of its own, and the driver is slow to load.
          isolate: false,
          // A browser keeps a core busy, so these run after the others.
          maxWorkers: Math.min(availableParallelism(), MOST_BROWSERS),
          sequence: { groupOrder: 1 },
          testTimeout: 240_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
