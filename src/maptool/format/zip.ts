// fflate does the compression. The directory is read here, since its own reader checks neither sizes nor checksums.
import { Inflate, inflateSync, zipSync, type Zippable } from "fflate";
import { MapToolError, quote, type Limits } from "./errors.ts";

/** An archive's contents. The names are keys and nothing more: none is ever used as a path. */
export type Entries = Map<string, Uint8Array>;

interface Listing {
  readonly name: string;
  readonly flags: number;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly header: number;
}

const SIGNATURE = { header: 0x04034b50, listing: 0x02014b50, end: 0x06054b50, end64Locator: 0x07064b50 };
const [STORED, DEFLATED] = [0, 8];
const SEE_ZIP64 = 0xffffffff;
/** Small enough that an entry which lies about its size is caught before it has cost much. */
const CHUNK = 32_768;

/** Deflate expands about a thousandfold at most, so up to this packed size such a lie costs seconds, and no memory. */
const AT_ONCE = 2 ** 20;

const damaged = (reason: string) => new MapToolError("damaged", `the archive is damaged: ${reason}.`);

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) {
    crc = (CRC_TABLE[(crc ^ (bytes[index] ?? 0)) & 0xff] ?? 0) ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

function numbersOf(bytes: Uint8Array) {
  return (at: number, length: 2 | 4 | 8): number => {
    if (at < 0 || at + length > bytes.length) throw damaged("its directory points outside the file");
    return bytes.subarray(at, at + length).reduceRight((total, byte) => total * 256 + byte, 0);
  };
}

function findDirectory(bytes: Uint8Array): { count: number; start: number } {
  const number = numbersOf(bytes);
  // The closing record takes 22 bytes, and a comment of up to 64 KB may follow it.
  for (let end = bytes.length - 22; end >= Math.max(0, bytes.length - 22 - 0xffff); end--) {
    if (number(end, 4) !== SIGNATURE.end) continue;
    if (end < 20 || number(end - 20, 4) !== SIGNATURE.end64Locator) {
      return { count: number(end + 10, 2), start: number(end + 16, 4) };
    }
    const end64 = number(end - 12, 8);
    return { count: number(end64 + 32, 8), start: number(end64 + 48, 8) };
  }
  throw new MapToolError("truncated", "the file is truncated: the end of its archive is missing.");
}

function list(bytes: Uint8Array, limits: Limits): Listing[] {
  const number = numbersOf(bytes);
  const { count, start } = findDirectory(bytes);
  if (count > limits.entries) {
    throw new MapToolError("too-many-entries", `it has ${count} entries, over the limit of ${limits.entries}.`);
  }
  const listings: Listing[] = [];
  for (let at = start; listings.length < count;) {
    if (number(at, 4) !== SIGNATURE.listing) throw damaged("its directory cannot be read");
    const nameEnd = at + 46 + number(at + 28, 2);
    const extrasEnd = nameEnd + number(at + 30, 2);
    let wide = nameEnd;
    while (wide + 4 <= extrasEnd && number(wide, 2) !== 1) wide += 4 + number(wide + 2, 2);
    // Zip64 lists the figures that did not fit, in the order in which they are asked for below.
    wide -= 4;
    const figure = (offset: number) =>
      number(at + offset, 4) === SEE_ZIP64 ? number((wide += 8), 8) : number(at + offset, 4);
    listings.push({
      name: new TextDecoder().decode(bytes.subarray(at + 46, nameEnd)),
      flags: number(at + 8, 2),
      method: number(at + 10, 2),
      checksum: number(at + 16, 4),
      size: figure(24),
      packedSize: figure(20),
      header: figure(42),
    });
    at = extrasEnd + number(at + 32, 2);
  }
  return listings;
}

/** Gives nothing, or another length, if the data is not a deflate stream of this size. */
function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  try {
    // This leaves no chunks for the collector. The spare byte shows an entry that is larger than it says.
    if (packed.length <= AT_ONCE) return inflateSync(packed, { out: new Uint8Array(size + 1) });
    const expanded = new Uint8Array(size);
    let filled = 0;
    const stream = new Inflate((chunk) => {
      expanded.set(chunk, filled);
      filled += chunk.length;
    });
    for (let at = 0; at < packed.length; at += CHUNK)
      stream.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    return expanded.subarray(0, filled);
  } catch {
    return undefined;
  }
}

function extract(bytes: Uint8Array, { name, flags, method, checksum, size, packedSize, header }: Listing): Uint8Array {
  const number = numbersOf(bytes);
  if (flags & 1 || (method !== STORED && method !== DEFLATED)) {
    throw new MapToolError("not-maptool", `${quote(name)} is encrypted, or packed in a way that MapTool cannot read.`);
  }
  if (number(header, 4) !== SIGNATURE.header) throw damaged(`${quote(name)} is not where the directory says`);
  const start = header + 30 + number(header + 26, 2) + number(header + 28, 2);
  const packed = bytes.subarray(start, start + packedSize);
  const data = method === STORED ? new Uint8Array(packed) : inflate(packed, size);
  if (data?.length !== size || crc32(data) !== checksum)
    throw damaged(`${quote(name)} does not match its size or checksum`);
  return data;
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

export function readZip(bytes: Uint8Array, limits: Limits): Entries {
  const listings = list(bytes, limits);
  const checkSize = (what: string, size: number, limit: number) => {
    if (size > limit)
      throw new MapToolError("too-large", `${what} expands to ${size} bytes, over the limit of ${limit}.`);
  };
  const total = (key: "size" | "packedSize") => listings.reduce((sum, listing) => sum + listing[key], 0);
  checkSize("it", total("size"), limits.expandedBytes);
  checkSize("content.xml", listings.find(({ name }) => name === "content.xml")?.size ?? 0, limits.textBytes);
  if (total("packedSize") > bytes.length) throw damaged("its entries take more room than the file has");

  const entries: Entries = new Map();
  for (const listing of listings) {
    if (entries.has(listing.name)) throw damaged(`it lists ${quote(listing.name)} twice`);
    entries.set(listing.name, extract(bytes, listing));
  }
  return entries;
}

/** The same entries always give the same bytes. */
export function writeZip(entries: Entries): Uint8Array {
  // fflate keeps names as the keys of an object, where this one would vanish.
  if (entries.has("__proto__")) throw new MapToolError("invalid-value", 'an entry cannot be named "__proto__".');
  const files: Zippable = {};
  for (const [name, bytes] of entries)
    files[name] = [bytes, { level: /\.(png|jpe?g|webp|gif)$|\/$/i.test(name) ? 0 : 6 }];
  return zipSync(files, { mtime: new Date(2000, 0, 1) });
}
