import {
  FILE_KINDS,
  kindOfFileName,
  writeMapToolFile,
  type FileKind,
  type MapToolFile,
} from "../maptool/format/index.ts";
import { openMapToolFile, writeOutput } from "./files.ts";

/** What an extension stands for. */
type Format = FileKind;

const EXTENSIONS = FILE_KINDS.map((kind) => `.${kind}`).join(", ");

function formatOf(path: string): Format {
  const format = kindOfFileName(path);
  if (!format) throw new Error(`${path}: the extension must be one of ${EXTENSIONS}.`);
  return format;
}

function fromMapTool(file: MapToolFile, to: Format, input: string): Uint8Array {
  if (to === file.kind) return writeMapToolFile(file);
  throw new Error(`${input}: a .${file.kind} cannot become a .${to}. Give an output that ends in .${file.kind}.`);
}

/** The result is complete before anything is written, so a failure leaves `output` as it was. */
export function convert(input: string, output: string): void {
  const to = formatOf(output);
  writeOutput(output, fromMapTool(openMapToolFile(input), to, input));
}
