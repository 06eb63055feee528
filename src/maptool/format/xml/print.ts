import { resolve, type Attributes, type XmlElement } from "./element.ts";
import { escapeAttribute, escapeText } from "./escapes.ts";

/** Where a shared element was written, and whether that was in its own place or in that of a reference to it. */
interface Place {
  readonly path: readonly string[];
  readonly isHome: boolean;
}

function targetsIn(root: XmlElement): Set<XmlElement> {
  const targets = new Set<XmlElement>();
  const pending = [root];
  for (let node; (node = pending.pop());) {
    for (const below of node.children) pending.push(below);
    if (!node.target || targets.has(node.target)) continue;
    targets.add(node.target);
    pending.push(node.target);
  }
  return targets;
}

function relativePath(from: readonly string[], to: readonly string[]): string {
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** `class` belongs to the place, since it depends on the declared type there; the rest belong to the object. */
function inlinedAttributes({ attributes: { reference: _path, ...own }, target }: XmlElement): Attributes {
  const { class: _class, ...inherited } = target?.attributes ?? {};
  return { ...own, ...inherited };
}

function startTag(name: string, attributes: Attributes): string {
  let tag = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) tag += ` ${key}="${escapeAttribute(value)}"`;
  return tag;
}

/**
 * Writes a shared element in full where it first occurs and as a reference after that, as XStream does. References
 * therefore stay true whatever was moved or removed. There is no XML declaration: one makes MapTool drop an image.
 */
export function printXml(root: XmlElement): string {
  const targets = targetsIn(root);
  const places = new Map<XmlElement, Place>();
  const path: string[] = [];
  const lines: string[] = [];

  function print(node: XmlElement, indent: string): void {
    const content = resolve(node);
    const isHome = content === node;
    const place = places.get(content);
    // An element at home in two places is part of something that was copied, and the copies must stay apart.
    if (place && !(isHome && place.isHome)) {
      const { serialization: _form, ...attributes } = node.attributes;
      lines.push(`${indent}${startTag(node.name, { ...attributes, reference: relativePath(path, place.path) })}/>`);
      return;
    }
    if (targets.has(content)) places.set(content, { path: [...path], isHome });
    const start = indent + startTag(node.name, isHome ? node.attributes : inlinedAttributes(node));
    if (content.children.length === 0) {
      lines.push(content.text === "" ? `${start}/>` : `${start}>${escapeText(content.text)}</${node.name}>`);
      return;
    }
    lines.push(`${start}>`);
    const ranks = new Map<string, number>();
    for (const below of content.children) {
      const rank = (ranks.get(below.name) ?? 0) + 1;
      ranks.set(below.name, rank);
      path.push(rank === 1 ? below.name : `${below.name}[${rank}]`);
      print(below, `${indent}  `);
      path.pop();
    }
    lines.push(`${indent}</${node.name}>`);
  }

  print(root, "");
  return lines.join("\n");
}
