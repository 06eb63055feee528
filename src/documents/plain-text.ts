/** The words of some HTML of Foundry's. A link to a document shows its label. */
export function plainText(html: string, lineBreak = "\n"): string {
  const lines = html.replace(/<\/p>|<br\s*\/?>/g, lineBreak).replace(/@\w+\[[^\]]*\]\{([^}]*)\}/g, "$1");
  return (new DOMParser().parseFromString(lines, "text/html").body.textContent ?? "").trim();
}
