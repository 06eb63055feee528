// A scenario's notes are plain text. MapTool's may be HTML or Markdown, and go back so unless they have been edited.
import type { ScenarioToken } from "../../rules/campaign/scenario.ts";

type Markup = ScenarioToken["foreign"]["notes"];

const PLAIN = "text/plain";
const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', nbsp: "\u00a0" };

export function plainNotes(text: string, type: string): string {
  if (type !== "text/html") return text;
  return text
    .replace(/<(br|\/p|\/div|\/li|\/tr|\/h\d)\b[^<>]*>/gi, "\n")
    .replace(/<\/?[a-z][^<>]*>/gi, "")
    .replace(/&#(\d{1,5});/g, (_, code) => String.fromCodePoint(Number(code)))
    .replace(/&(lt|gt|amp|quot|nbsp);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}

export const markupOf = (text: string, type: string): Markup => (type === PLAIN ? null : { type, text });

export function markedUp(notes: string, markup: Markup): NonNullable<Markup> {
  return markup && plainNotes(markup.text, markup.type) === notes ? markup : { type: PLAIN, text: notes };
}
