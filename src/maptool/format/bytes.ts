import { md5 } from "@noble/hashes/legacy";
import { bytesToHex } from "@noble/hashes/utils";
import { DEFAULT_LIMITS, MapToolError, quote, type Warn } from "./errors.ts";

export const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);

/** UTF-8, unless a byte order mark says UTF-16. */
export function decodeText(bytes: Uint8Array, limit = DEFAULT_LIMITS.textBytes): string {
  if (bytes.length > limit) throw new MapToolError("too-large", `it holds a text of more than ${limit} bytes.`);
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/**
 * Old MapTools saved in the system's encoding. Decoding leaves U+FFFD for such letters, and so does a later MapTool,
 * which then saves it: either way they are lost.
 */
export function warnOfLostLetters(text: string, warn: Warn): void {
  const at = text.indexOf("\ufffd");
  if (at < 0) return;
  const sample = /[^<>"\n]*\ufffd[^<>"\n]*/.exec(text.slice(Math.max(0, at - 20), at + 20))?.[0].trim() ?? "";
  const reason = `some letters were not saved in UTF-8 and cannot be read, as in ${quote(sample)}. Type them again where you see \ufffd.`;
  warn("unreadable-letters", sample, reason);
}

export function fromBase64(text: string): Uint8Array {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    throw new MapToolError("damaged", `${quote(text)} is not base64.`);
  }
}

export const md5Of = (bytes: Uint8Array): string => bytesToHex(md5(bytes));

/** An id for a token, map or light: random, or always the same for one `seed`. */
export function createId(seed?: string): string {
  const bytes = seed === undefined ? crypto.getRandomValues(new Uint8Array(16)) : md5(encodeText(seed));
  return bytesToHex(bytes).toUpperCase();
}
