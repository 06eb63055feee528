import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import manifest from "../../package.json" with { type: "json" };
import { MACROS, NAMESPACE, RUN_MACRO } from "../../src/maptool/addon/names.ts";
import { createAddOnFile, type AddOnFile } from "../../src/maptool/format/index.ts";
import { asAscii } from "../../src/maptool/format/json.ts";
import { LICENCE, licences } from "../build/licence.ts";
import { ROOT } from "../paths.ts";
import { catalogueIn } from "./catalogue.ts";
import { LANGUAGES, sentencesIn, type Language } from "./sentences.ts";
import { stampFiles } from "./stamps.ts";
import { statSheets } from "./stat-sheets.ts";

const LICENCE_FILE = `public/${LICENCE}.txt`;
const SOURCE = join(ROOT, "src/maptool/addon");

const byLanguage = (make: (language: Language) => unknown) =>
  JSON.stringify(Object.fromEntries(LANGUAGES.map((language) => [language, make(language)])));

const styleIn = (...files: string[]) =>
  JSON.stringify(files.map((file) => readFileSync(join(SOURCE, file), "utf8").replace(/\s+/g, " ")).join(""));

/** The rules and the add-on as one plain script, which sets the global `deimos`, and the licences of its code. */
async function bundle(): Promise<{ script: string; licence: string }> {
  const built = await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    plugins: [licences()],
    define: {
      SENTENCES: byLanguage(sentencesIn),
      CATALOGUE: byLanguage(catalogueIn),
      PANEL_STYLE: styleIn("panel.css", "chart/chart.css"),
      EDITOR_STYLE: styleIn("panel.css", "editor/editor.css"),
    },
    build: {
      write: false,
      target: "es2021",
      lib: { entry: join(SOURCE, "main.ts"), formats: ["iife"], name: "deimos" },
    },
  });
  const output = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  const script = output.find((file) => file.type === "chunk")?.code;
  const licence = output.find((file) => file.type === "asset")?.source;
  if (!script || typeof licence !== "string") throw new Error("The add-on's script was not built.");
  return { script: asAscii(script), licence };
}

const LOAD = `js.evalURI("${NAMESPACE}", "lib://${NAMESPACE}/deimos.js")`;

/** All the macro script that there is: it loads the script if need be, and hands over. */
function entry(name: string): string {
  const handOver = `[h: macro.return = js.evalNS("${NAMESPACE}", "deimos.${name}()", "=" + macro.args)]`;
  // Only a panel calls this one, very often, and the script has drawn that panel.
  if (name === "onChangeToken") return handOver;
  const check = `[h: deimosKind = js.evalNS("${NAMESPACE}", "typeof deimos")]`;
  return `${check}[h, if(deimosKind == "undefined"): ${LOAD}]${handOver}`;
}

/** The text of a macro button. Aborting keeps an empty line out of the chat. */
export const macroFor = (order: string): string => `[h, macro("${RUN_MACRO}"): "${order}"][h: abort(0)]`;

export async function addOnFile(): Promise<AddOnFile> {
  const { version, license } = manifest;
  const { script, licence } = await bundle();
  const description = LANGUAGES.map((language) => sentencesIn(language)["kit.description"]).join(" ");
  const sheets = statSheets();
  return createAddOnFile(
    {
      name: "Déimos",
      namespace: NAMESPACE,
      version,
      license,
      licenseFile: LICENCE_FILE,
      description,
      authors: ["Déimos"],
      allowsUriAccess: true,
    },
    {
      // A script outlives the import of a newer add-on, unless it is loaded again.
      events: [{ name: "onInit", mts: "onInit" }],
      legacyEvents: ["onTokenMove", "onInitiativeChange", "onChangeMap"].map((name) => ({ name, mts: name })),
      slashCommands: [{ name: "deimos", command: macroFor("panel"), description }],
      statSheets: sheets.list,
      files: {
        [LICENCE_FILE]: licence,
        ...stampFiles(),
        ...sheets.files,
        "public/deimos.js": script,
        "mtscript/onInit.mts": `[h: ${LOAD}]`,
        ...Object.fromEntries(MACROS.map((name) => [`mtscript/public/${name}.mts`, entry(name)])),
      },
    },
  );
}
