// The XML that XStream reads, in one pass that also resolves references. With no DOCTYPE, there are no custom entities.
import { WEIGHTS, type Allowance } from "../allowance.ts";
import { decodeText } from "../bytes.ts";
import { MapToolError, quote } from "../errors.ts";
import { NO_ATTRIBUTES, resolve, type Attributes, type XmlElement } from "./element.ts";
import { normaliseLines, unescapeXml } from "./escapes.ts";

/** Past this many children, a parent is indexed rather than searched. */
const FEW_CHILDREN = 80;

/** Follows XStream's relative paths while a document is being read, so that only earlier elements are found. */
class References {
  readonly #indexes = new Map<XmlElement, { count: number; byName: Map<string, XmlElement[]> }>();
  readonly #weights = new Map<XmlElement, number>();

  /** The element that a path's `steps` lead to, if any, from a child of the last of `ancestors`. */
  follow(steps: readonly string[], ancestors: readonly XmlElement[]): XmlElement | undefined {
    let climbed = 0;
    while (steps[climbed] === "..") climbed++;
    let found = ancestors[ancestors.length - climbed];
    for (const step of steps.slice(climbed)) found &&= this.#step(found, step);
    return found && resolve(found);
  }

  /** What this element would weigh with every reference written out. */
  weigh(target: XmlElement): number {
    const count = (node: XmlElement): number =>
      this.#weights.get(resolve(node)) ??
      node.children.reduce((sum, below) => sum + count(below), WEIGHTS.element + node.text.length * WEIGHTS.character);
    const weight = count(target);
    this.#weights.set(target, weight);
    return weight;
  }

  #step(parent: XmlElement, step: string): XmlElement | undefined {
    const bracket = step.endsWith("]") ? step.indexOf("[") : -1;
    const [name, rank] = bracket < 0 ? [step, 1] : [step.slice(0, bracket), Number(step.slice(bracket + 1, -1))];
    // Old files escape Java's names in tags but not in paths.
    return (
      this.#named(parent, name)[rank - 1] ??
      this.#named(parent, name.replaceAll("_", "__").replaceAll("$", "_-"))[rank - 1]
    );
  }

  #named(parent: XmlElement, name: string): readonly XmlElement[] {
    if (parent.children.length <= FEW_CHILDREN) return parent.children.filter((node) => node.name === name);
    const index = this.#indexes.get(parent) ?? { count: 0, byName: new Map<string, XmlElement[]>() };
    for (const node of parent.children.slice(index.count)) {
      const namesakes = index.byName.get(node.name);
      if (namesakes) namesakes.push(node);
      else index.byName.set(node.name, [node]);
    }
    index.count = parent.children.length;
    this.#indexes.set(parent, index);
    return index.byName.get(name) ?? [];
  }
}

type Draft = { -readonly [Key in keyof XmlElement]: XmlElement[Key] } & { children: XmlElement[] };

/** Shared by every element that has no child, and never added to. */
const NO_CHILDREN: XmlElement[] = [];

const [SPACE, BANG, SLASH, CLOSE, QUESTION] = [32, 33, 47, 62, 63];
const NAME = /^[\p{L}_:][\p{L}\p{N}_:.$-]*$/u;
const ATTRIBUTE = /\s+([^\s=<>/]+)\s*=\s*(?:"([^"<]*)"|'([^'<]*)')/y;

class Parser {
  #at = 0;
  #root: XmlElement | undefined;
  readonly #open: Draft[] = [];
  /** A few hundred names recur throughout: each is checked and stored once. */
  readonly #names = new Map<string, string>();
  readonly #references = new References();

  constructor(
    private readonly source: string,
    private readonly allowance: Allowance,
  ) {}

  parse(): XmlElement {
    const { source } = this;
    for (let tag = source.indexOf("<"); tag >= 0; tag = source.indexOf("<", this.#at)) {
      const kind = source.charCodeAt(tag + 1);
      const current = this.#open.at(-1);
      const startsChild = kind !== SLASH && kind !== BANG && kind !== QUESTION;
      if (current?.children === NO_CHILDREN && !startsChild) {
        current.text += unescapeXml(source.slice(this.#at, tag), this.allowance);
      } else this.#expectSpace(tag);
      this.#at = tag;
      if (startsChild) this.#startTag(current);
      else if (kind === SLASH) this.#endTag();
      else this.#markup(current);
    }
    if (!this.#root || this.#open.length > 0) throw this.#truncated();
    this.#expectSpace(source.length);
    return this.#root;
  }

  #startTag(parent: Draft | undefined): void {
    const { source } = this;
    let end = this.#at + 1;
    for (let code = source.charCodeAt(end); code > SPACE && code !== CLOSE && code !== SLASH;)
      code = source.charCodeAt(++end);
    const name = this.#name(source.slice(this.#at + 1, end));
    this.#at = end;
    const attributes = source.charCodeAt(end) <= SPACE ? this.#attributes() : NO_ATTRIBUTES;
    const isEmpty = source.charCodeAt(this.#at) === SLASH;
    if (isEmpty) this.#at++;
    this.#expectClose(name);

    const node: Draft = { name, attributes, children: NO_CHILDREN, text: "" };
    if (attributes.reference !== undefined) this.#link(node, attributes.reference);
    this.allowance.spend(WEIGHTS.element);
    if (parent?.children === NO_CHILDREN) parent.children = [node];
    else if (parent) parent.children.push(node);
    else if (this.#root) throw this.#malformed("a second root element");
    else this.#root = node;
    const { depth } = this.allowance.limits;
    if (!isEmpty && this.#open.push(node) > depth) {
      throw new MapToolError("too-deep", `its XML nests more than ${depth} elements deep.`);
    }
  }

  #link(node: Draft, path: string): void {
    // No path has more steps than it takes to climb to the root and down again.
    const steps = path.split("/", 2 * this.allowance.limits.depth + 2);
    const target = this.#references.follow(steps, this.#open);
    if (!target) {
      const place = [...this.#open.slice(-1), node].map(({ name }) => name).join("/");
      const reason = `the reference ${quote(path)} leads nowhere. It is on line ${this.#line()}, in ${quote(place)}.`;
      throw new MapToolError("dangling-reference", reason);
    }
    const depth = this.#open.findIndex((open) => open === target);
    if (depth >= 0) {
      this.allowance.spend(WEIGHTS.attribute);
      node.attributes = { ...node.attributes, reference: "../".repeat(this.#open.length - depth).slice(0, -1) };
    } else {
      node.target = target;
      this.allowance.spend(WEIGHTS.element + this.#references.weigh(target) * WEIGHTS.referred);
    }
  }

  #attributes(): Attributes {
    const pairs: [string, string][] = [];
    ATTRIBUTE.lastIndex = this.#at;
    for (let match; (match = ATTRIBUTE.exec(this.source)); this.#at = ATTRIBUTE.lastIndex) {
      this.allowance.spend(WEIGHTS.attribute);
      pairs.push([this.#name(match[1] ?? ""), unescapeXml(match[2] ?? match[3] ?? "", this.allowance)]);
    }
    this.#skipSpace();
    return Object.fromEntries(pairs);
  }

  #endTag(): void {
    const node = this.#open.pop();
    if (!node || !this.source.startsWith(node.name, this.#at + 2))
      throw this.#malformed("an end tag that does not match");
    this.#at += 2 + node.name.length;
    this.#skipSpace();
    this.#expectClose(node.name);
    // A list that has grown keeps spare room, which adds up over a campaign.
    if (node.children.length > 1) node.children = node.children.slice();
  }

  #markup(current: Draft | undefined): void {
    this.allowance.spend(WEIGHTS.piece);
    const opens = (text: string) => this.source.startsWith(text, this.#at);
    if (opens("<?")) this.#through("<?", "?>");
    else if (opens("<!--")) this.#through("<!--", "-->");
    else if (current && opens("<![CDATA[")) {
      current.text += normaliseLines(this.#through("<![CDATA[", "]]>"), this.allowance);
    } else if (this.source.slice(this.#at, this.#at + 9).toUpperCase() === "<!DOCTYPE") {
      throw new MapToolError(
        "doctype",
        "its XML has a DOCTYPE, which MapTool never writes and which is not safe to read.",
      );
    } else throw this.#malformed("unknown markup");
  }

  #through(opening: string, closing: string): string {
    const start = this.#at + opening.length;
    const end = this.source.indexOf(closing, start);
    if (end < 0) throw this.#truncated();
    this.#at = end + closing.length;
    return this.source.slice(start, end);
  }

  #name(text: string): string {
    const known = this.#names.get(text);
    if (known !== undefined) return known;
    if (!NAME.test(text)) throw this.#malformed(`the name ${quote(text)}`);
    this.allowance.spend(WEIGHTS.name + text.length * WEIGHTS.character);
    // Engines keep one copy of each property key, so this one compares with the names in our code at once.
    const [name = text] = Object.keys({ [text]: true });
    this.#names.set(name, name);
    return name;
  }

  #skipSpace(): void {
    while (this.source.charCodeAt(this.#at) <= SPACE) this.#at++;
  }

  #expectSpace(until: number): void {
    this.#skipSpace();
    if (this.#at < until) throw this.#malformed("text between elements");
  }

  #expectClose(name: string): void {
    if (this.source.charCodeAt(this.#at) !== CLOSE) throw this.#malformed(`a broken tag for ${quote(name)}`);
    this.#at++;
  }

  #truncated(): MapToolError {
    return new MapToolError("truncated", "the file is truncated: its XML stops before the end.");
  }

  #malformed(found: string): MapToolError {
    if (this.#open.length > 0 && !this.source.includes(">", this.#at)) return this.#truncated();
    return new MapToolError("damaged", `its XML is damaged: line ${this.#line()} has ${found}.`);
  }

  #line(): number {
    let line = 1;
    for (let at = this.source.indexOf("\n"); at >= 0 && at < this.#at; at = this.source.indexOf("\n", at + 1)) line++;
    return line;
  }
}

/** `onText` is shown the text first. */
export function parseXml(bytes: Uint8Array, allowance: Allowance, onText?: (text: string) => void): XmlElement {
  allowance.spend(bytes.length * WEIGHTS.character);
  const source = decodeText(bytes, allowance.limits.textBytes);
  onText?.(source);
  return new Parser(source, allowance).parse();
}
