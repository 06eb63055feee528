import { resolve, type XmlElement } from "./element.ts";

/** Past this many children, a parent is indexed rather than searched. */
const FEW_CHILDREN = 80;

/** Follows XStream's relative paths while a document is being read, so that only earlier elements are found. */
export class References {
  readonly #indexes = new Map<XmlElement, { count: number; byName: Map<string, XmlElement[]> }>();
  readonly #weights = new Map<XmlElement, number>();

  /** The element that `path` leads to, if any, from a child of the last of `ancestors`. */
  follow(path: string, ancestors: readonly XmlElement[]): XmlElement | undefined {
    const steps = path.split("/");
    let climbed = 0;
    while (steps[climbed] === "..") climbed++;
    let found = ancestors[ancestors.length - climbed];
    for (const step of steps.slice(climbed)) found &&= this.#step(found, step);
    return found && resolve(found);
  }

  /** How many elements this one would have with every reference written out. */
  weigh(target: XmlElement): number {
    const count = (node: XmlElement): number =>
      this.#weights.get(resolve(node)) ?? node.children.reduce((sum, below) => sum + count(below), 1);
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
