import { build } from "./build/targets.ts";

await build(process.argv[2] ?? "all");
