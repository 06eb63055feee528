import { parseScenario, type Scenario } from "../../rules/campaign/scenario.ts";
import { encodeText } from "../format/bytes.ts";
import { MapToolError } from "../format/errors.ts";

/** JavaScript engines hold no string much longer. */
const MOST_BYTES = 500_000_000;

/** JSON starts with an ASCII character, so a zero byte gives UTF-16 away even without a byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new MapToolError("damaged", "the file is neither UTF-8 nor UTF-16. Save it as UTF-8.");
  }
}

/** What the engine says of bad JSON, with a line in place of its count of characters. */
function slipIn(text: string, error: unknown): string {
  const lineAt = (position: string) => text.slice(0, Number(position)).split(/\r\n?|\n/).length;
  return (error instanceof Error ? error.message : String(error))
    .replace(/(?: in JSON)? at position (\d+).*/s, (_, position: string) => ` on line ${lineAt(position)}`)
    .replace(/[\s\p{Cc}]+/gu, " ");
}

/** Throws a `MapToolError` if the bytes are no JSON, and a `ScenarioError` if the JSON is no scenario. */
export function readScenarioFile(bytes: Uint8Array): Scenario {
  if (bytes.length > MOST_BYTES) throw new MapToolError("too-large", `the file has more than ${MOST_BYTES} bytes.`);
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) {
    throw new MapToolError("wrong-extension", "the extension is wrong: this is a zip, as MapTool's files are.");
  }
  const text = decode(bytes);
  if (text.trim() === "") throw new MapToolError("empty", "the file is empty.");
  let json: unknown;
  try {
    json = JSON.parse(text.trimEnd());
  } catch (error) {
    throw new MapToolError("damaged", `the file is not valid JSON, or is truncated (${slipIn(text, error)}).`);
  }
  return parseScenario(json);
}

export const writeScenarioFile = (scenario: Scenario): Uint8Array =>
  encodeText(`${JSON.stringify(scenario, null, 2)}\n`);

const LONGEST = 60;

/** A name that every system accepts. Accents are kept. */
export function fileNameOf(name: string, extension: string): string {
  const allowed = name.normalize("NFC").replace(/[<>:"/\\|?*#%\p{Cc}\p{Cs}]/gu, "_");
  const stem = Array.from(allowed)
    .slice(0, LONGEST)
    .join("")
    .replace(/^[. ]+|[. ]+$/g, "");
  const isReserved = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem);
  return `${isReserved ? "_" : ""}${stem || "deimos"}.${extension}`;
}
