import type { Allowance } from "./allowance.ts";
import { encodeText, fromBase64, md5Of, warnOfLostLetters } from "./bytes.ts";
import { MODEL } from "./codecs/codec.ts";
import { assetId, invalid } from "./codecs/values.ts";
import { MapToolError, type Warn } from "./errors.ts";
import type { Asset } from "./types.ts";
import { child, element, leaves, type XmlElement } from "./xml/element.ts";
import { parseXml } from "./xml/parse.ts";
import { printXml } from "./xml/print.ts";
import type { Entries } from "./zip.ts";

type Assets = ReadonlyMap<string, Asset>;

const ASSET_ENTRY = /^assets\/([\da-f]{32})(?:\.([^/]*))?$/;
const MD5 = /^[\da-f]{32}$/;
const SIGNATURES = Object.entries({
  png: /^.PNG/,
  jpeg: /^\xff\xd8\xff/,
  gif: /^GIF8/,
  webp: /^RIFF.{4}WEBP/s,
  bmp: /^BM/,
});

function imageFormatOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

/** An image for tokens, maps and states to name by its `id`. MapTool draws no SVG. */
export function createAsset(name: string, bytes: Uint8Array): Asset {
  const extension = imageFormatOf(bytes);
  if (!extension) throw invalid("an image", name, "a PNG, JPEG, WebP, GIF or BMP");
  return { id: md5Of(bytes), name, extension, bytes };
}

function readAsset(
  id: string,
  descriptor: Uint8Array,
  data: [string, Uint8Array] | undefined,
  allowance: Allowance,
): Asset | undefined {
  // 1.3.b64 stores the image where other versions describe it, and earlier ones put it inside the description.
  const rawFormat = imageFormatOf(descriptor);
  if (rawFormat) return { id, name: "", extension: rawFormat, bytes: descriptor };
  const root = parseXml(descriptor, allowance);
  const bytes = data?.[1] ?? fromBase64(child(root, "image")?.text ?? "");
  if (bytes.length === 0) return undefined;
  const extension = imageFormatOf(bytes) ?? data?.[0].replace(/[^\w]/g, "") ?? "";
  return { id, name: child(root, "name")?.text ?? "", extension, bytes };
}

export function readAssets(entries: Entries, allowance: Allowance, warn: Warn): Map<string, Asset> {
  const descriptors = new Map<string, Uint8Array>();
  const data = new Map<string, [string, Uint8Array]>();
  for (const [name, bytes] of entries) {
    const [, id, extension] = ASSET_ENTRY.exec(name) ?? [];
    if (id && extension === undefined) descriptors.set(id, bytes);
    else if (id) data.set(id, [extension ?? "", bytes]);
  }
  const assets = new Map<string, Asset>();
  for (const [id, descriptor] of descriptors) {
    try {
      const asset = readAsset(id, descriptor, data.get(id), allowance);
      if (asset) assets.set(id, asset);
      warnOfLostLetters(asset?.name ?? "", warn);
    } catch (error) {
      if (!(error instanceof MapToolError) || (error.code !== "damaged" && error.code !== "truncated")) throw error;
      warn("unreadable-entry", `assets/${id}`, `the image ${id} cannot be read: ${error.reason}`);
    }
  }
  return assets;
}

/** Brings the archive into line with `assets`, leaving the entries of those that are still as they were read. */
export function writeAssets(entries: Entries, assets: Assets, before: Assets): void {
  for (const name of entries.keys()) {
    const [, id = ""] = ASSET_ENTRY.exec(name) ?? [];
    if (assets.get(id) !== before.get(id)) entries.delete(name);
  }
  for (const [id, asset] of assets) {
    if (asset === before.get(id)) continue;
    if (id !== md5Of(asset.bytes)) throw invalid("an asset's id", id, "the MD5 of its bytes, as createAsset gives");
    if (!/^\w*$/.test(asset.extension)) throw invalid("an asset's extension", asset.extension, "letters and digits");
    const [name, extension] = [asset.name, asset.extension || "dat"];
    const type = imageFormatOf(asset.bytes) ? "IMAGE" : "DATA";
    const descriptor = element(`${MODEL}Asset`, [assetId.write(id, "id"), ...leaves({ name, extension, type })]);
    entries.set(`assets/${id}`, encodeText(printXml(descriptor)));
    entries.set(`assets/${id}.${extension}`, asset.bytes);
  }
}

/** Every asset that the XML names, in the parts that we do not understand too. */
export function assetIdsIn(node: XmlElement, found = new Set<string>()): Set<string> {
  const [only] = node.children;
  if (node.children.length === 1 && only?.name === "id" && MD5.test(only.text)) found.add(only.text);
  for (const below of node.children) if (below.children.length > 0) assetIdsIn(below, found);
  return found;
}
