/** The browser reads the file after the click has returned. */
const READ_WITHIN_MS = 60_000;

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), READ_WITHIN_MS);
}
