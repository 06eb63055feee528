/** Serves the built preview table, to this machine only. */
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { preview } from "vite";

const HOST = "127.0.0.1";
/** Fixed, because the browser keeps saved worlds by address. */
const DEFAULT_PORT = 4173;
const DEFAULT_SITE = fileURLToPath(new URL("../dist/preview", import.meta.url));

/** Port 0 picks a free one. */
export async function servePreview({ port = DEFAULT_PORT, site = DEFAULT_SITE } = {}) {
  if (!existsSync(path.join(site, "site.json")))
    throw new Error('The preview table is not built. Run "npm run build".');
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    // A missing file must be a 404, not the page again.
    appType: "mpa",
    build: { outDir: site },
    preview: { host: HOST, port, strictPort: true },
  }).catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`Cannot serve on port ${port}: ${reason}. Set PORT to another number.`, { cause });
  });
  const address = server.httpServer.address();
  return { url: `http://${HOST}:${typeof address === "object" ? address?.port : port}/`, close: () => server.close() };
}

export function portFrom(setting: string | undefined): number {
  if (!setting) return DEFAULT_PORT;
  if (/^\d+$/.test(setting) && Number(setting) <= 65535) return Number(setting);
  throw new Error(`PORT must be a whole number from 0 to 65535, not "${setting}".`);
}

/** For a person at a terminal: reads `PORT`, then prints the address or the reason there is none. */
export async function serveAndAnnounce(): Promise<void> {
  try {
    const { url } = await servePreview({ port: portFrom(process.env.PORT) });
    console.log(`The preview table is at ${url}`);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await serveAndAnnounce();
