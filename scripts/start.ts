import { serveAndAnnounce } from "../preview/serve.ts";
import { build } from "./build/targets.ts";

await build("table");
await serveAndAnnounce();
