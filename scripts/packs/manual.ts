import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Marked, type Token } from "marked";
import { filesIn, ROOT } from "../paths.ts";
import { idFor, servedPath, stamp, type PackDocument } from "./document.ts";
import { inFile } from "./sources.ts";

/** Foundry's `CONST.JOURNAL_ENTRY_PAGE_FORMATS.HTML`. */
const HTML = 1;

/** A link between the manuals' files leads nowhere in a journal, so only its words are kept. */
const marked = new Marked({
  renderer: {
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

interface Section {
  readonly title: string;
  readonly body: Token[];
}

/** The text under the title, then one section for each `##`. */
function sectionsOf(tokens: readonly Token[]): Section[] {
  const sections: Section[] = [];
  for (const token of tokens) {
    if (token.type === "heading" && token.depth <= 2) sections.push({ title: String(token.text), body: [] });
    else sections.at(-1)?.body.push(token);
  }
  return sections;
}

/** A page's name is its first level of heading, and Foundry serves images from the system's folder. */
function adapt(token: Token, folder: string): void {
  if (token.type === "heading") token.depth -= 1;
  if (token.type === "image") token.href = servedPath(posix.join(folder, String(token.href)));
}

export function journalOf(path: string, topic: string): PackDocument {
  const markdown = readFileSync(join(ROOT, path), "utf8");
  const sections = sectionsOf(marked.lexer(markdown));
  if (!markdown.startsWith("# ") || !sections[0]) throw new Error("A manual must open with its title.");
  const id = idFor(topic);
  const pages = sections.map(({ title, body }, index) => {
    void marked.walkTokens(body, (token) => adapt(token, posix.dirname(path)));
    return {
      ...stamp("journal.pages", id, idFor(`${topic}/${index}`)),
      name: title,
      type: "text",
      sort: index,
      text: { format: HTML, content: marked.parser(body) },
    };
  });
  return { ...stamp("journal", id), name: sections[0].title, pages };
}

/** One journal entry for each `<topic>.<language>.md` of the folder. */
export function manualsIn(folder: string, language: string): PackDocument[] {
  const ending = `.${language}.md`;
  return filesIn(join(ROOT, folder))
    .filter((file) => file.endsWith(ending))
    .map((file) => inFile(`${folder}/${file}`, () => journalOf(`${folder}/${file}`, posix.basename(file, ending))));
}
