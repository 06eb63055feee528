import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import * as z from "zod";
import { ROOT } from "../paths.ts";

const LIST = "licences.json";
const listSchema = z.array(z.object({ name: z.string(), version: z.string(), text: z.string().optional() }));

export const LICENCE = "LICENSE";

/** Emits our licence, followed by that of each package in the bundle: their terms ask for it. */
export function licences(): Plugin {
  return {
    name: "licences",
    config: () => ({ build: { license: { fileName: LIST } } }),
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const list = bundle[LIST];
        if (list?.type !== "asset") throw new Error("Vite did not list the licences of the bundled packages.");
        delete bundle[LIST];
        const notices = listSchema.parse(JSON.parse(String(list.source))).map(({ name, version, text }) => {
          if (!text) throw new Error(`The package ${name} has no licence file, so it cannot be bundled.`);
          return `Includes ${name} ${version}, under these terms:\n\n${text}\n`;
        });
        const source = [readFileSync(join(ROOT, LICENCE), "utf8"), ...notices].join(`\n${"-".repeat(80)}\n\n`);
        this.emitFile({ type: "asset", fileName: LICENCE, source });
      },
    },
  };
}
