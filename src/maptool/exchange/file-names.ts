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
