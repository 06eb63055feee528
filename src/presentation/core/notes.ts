// A document's notes: plain text from format 1, then rich text, whose secrets are `<section class="secret">`.

export interface Notes {
  readonly notes: string;
  readonly notesHtml: string;
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** HTML that reads as the plain text does, with its line breaks and its indents. */
function htmlOfText(plain: string): string {
  const lines = plain
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/(?<=^| ) /g, "&nbsp;"));
  return plain && `<p>${lines.join("<br>")}</p>`;
}

/** A document's notes in full, secrets included. The host that shows them strips those. */
export function htmlOfNotes({ notes, notesHtml }: Notes): string {
  return htmlOfText(notes) + notesHtml;
}

const SECTION_TAG = /<(\/?)section\b((?:"[^"]*"|'[^']*'|[^"'<>])*)>/gi;
const ATTRIBUTE = /([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

function isSecret(attributes: string): boolean {
  const [, , ...quoted] = [...attributes.matchAll(ATTRIBUTE)].find(([, name]) => name?.toLowerCase() === "class") ?? [];
  const classes = quoted.join("").split(/\s+/);
  return classes.includes("secret") && !classes.includes("revealed");
}

/** Rich text less the secrets that are not revealed. One that is never closed runs to the end. */
export function withoutSecrets(html: string): string {
  let [kept, from, depth] = ["", 0, 0];
  for (const { 0: tag, 1: closing, 2: attributes = "", index } of html.matchAll(SECTION_TAG)) {
    if (depth > 0) {
      depth += closing ? -1 : 1;
      from = index + tag.length;
    } else if (!closing && isSecret(attributes)) {
      kept += html.slice(from, index);
      depth = 1;
    }
  }
  return depth > 0 ? kept : kept + html.slice(from);
}
