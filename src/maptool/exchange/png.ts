import { zlibSync } from "fflate";
import { encodeText } from "../format/bytes.ts";
import { crc32 } from "../format/zip.ts";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const EIGHT_BIT_RGBA = Uint8Array.of(8, 6, 0, 0, 0);

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

const word = (value: number) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function chunk(type: string, ...data: Uint8Array[]): Uint8Array {
  const body = joined([encodeText(type), ...data]);
  return joined([word(body.length - type.length), body, word(crc32(body))]);
}

/** With no canvas, so that Node and browsers give the same bytes. `colourAt` gives 0xRRGGBBAA. */
export function pngOf(width: number, height: number, colourAt: (x: number, y: number) => number): Uint8Array {
  const rowLength = 1 + 4 * width;
  const rows = new DataView(new ArrayBuffer(height * rowLength));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rows.setUint32(y * rowLength + 1 + 4 * x, colourAt(x, y));
  }
  const header = chunk("IHDR", word(width), word(height), EIGHT_BIT_RGBA);
  return joined([SIGNATURE, header, chunk("IDAT", zlibSync(new Uint8Array(rows.buffer))), chunk("IEND")]);
}
