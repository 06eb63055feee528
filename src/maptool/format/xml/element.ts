export type Attributes = Readonly<Record<string, string>>;

/** XStream puts either text or children in an element. Once read, elements never change: an edit copies them. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: readonly XmlElement[];
  readonly text: string;
  /**
   * What a `reference` stands for. A reference to one of the element's own ancestors has none: its path stays true
   * wherever the ancestor goes, and leaving it alone keeps the graph free of cycles.
   */
  readonly target?: XmlElement;
}

export const NO_ATTRIBUTES: Attributes = Object.freeze({});
const NO_CHILDREN: readonly XmlElement[] = [];

export function element(
  name: string,
  content: string | readonly XmlElement[] = "",
  attributes = NO_ATTRIBUTES,
): XmlElement {
  return typeof content === "string"
    ? { name, attributes, children: NO_CHILDREN, text: content }
    : { name, attributes, children: content, text: "" };
}

/** One element of text for each member. */
export function leaves(values: Readonly<Record<string, string | number | boolean>>): XmlElement[] {
  return Object.entries(values).map(([name, value]) => element(name, String(value)));
}

export const resolve = (node: XmlElement): XmlElement => node.target ?? node;

/** The first child of that name, or what it refers to. */
export function child(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  for (const node of parent?.children ?? NO_CHILDREN) if (node.name === name) return resolve(node);
  return undefined;
}

/** A copy of `parent` with that child replaced, added or, given nothing, removed. */
export function withChild(parent: XmlElement, name: string, replacement: XmlElement | undefined): XmlElement {
  const index = parent.children.findIndex((node) => node.name === name);
  const added = replacement ? [replacement] : [];
  return {
    ...parent,
    children: index < 0 ? [...parent.children, ...added] : parent.children.toSpliced(index, 1, ...added),
  };
}
