// Plain text as the HTML of a journal or a roll table.

/** Foundry would roll `[[1d6]]` and follow `@UUID[…]`, unless an element splits them. */
const inert = (escaped: string) => escaped.replace(/\[(?=\[)|@(?=\w+\[)/g, "$&<wbr>");

export const inlineHtml = (plain: string): string => inert(foundry.utils.escapeHTML(plain)).replace(/\r?\n/g, "<br>");

export const paragraph = (plain: string): string => (plain ? `<p>${inlineHtml(plain)}</p>` : "");
