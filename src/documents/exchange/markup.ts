// Plain text as the HTML of a journal or a roll table, and back.

/** Foundry would roll `[[1d6]]` and follow `@UUID[…]`, unless an element splits them. */
const inert = (escaped: string) => escaped.replace(/\[(?=\[)|@(?=\w+\[)/g, "$&<wbr>");

export const inlineHtml = (plain: string): string => inert(foundry.utils.escapeHTML(plain)).replace(/\r?\n/g, "<br>");

export const paragraph = (plain: string): string => (plain ? `<p>${inlineHtml(plain)}</p>` : "");

/** A link to a document shows its label. */
export function plainText(html: string): string {
  const lines = html.replace(/<\/p>|<br\s*\/?>/g, "\n").replace(/@\w+\[[^\]]*\]\{([^}]*)\}/g, "$1");
  return (new DOMParser().parseFromString(lines, "text/html").body.textContent ?? "").trim();
}
