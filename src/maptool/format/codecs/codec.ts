// Each type is described once, for both directions. Writing replaces only the fields whose value has changed, which
// is how everything that the library does not understand survives an edit.
import { chargeMembers } from "../allowance.ts";
import { isSame, Origin, ORIGIN, type Traced } from "../origin.ts";
import { child, element, withChild, type XmlElement } from "../xml/element.ts";

/** The package of MapTool's model classes, whose names are the tags. */
export const MODEL = "net.rptools.maptool.model.";

/** Translates one element. `old` is the one being replaced. */
export interface Codec<Value> {
  readonly read: (node: XmlElement) => Value;
  readonly write: (value: Value, name: string, old?: XmlElement) => XmlElement;
}

/** Translates one member of an object, which may span several children. `write` gives the new parent. */
export interface Field<Value> {
  readonly read: (parent: XmlElement) => Value;
  readonly write: (value: Value, parent: XmlElement) => XmlElement;
}

const NOTHING = element("");

/** A child that is always written. When absent it reads as `fallback`, or failing that as an empty element would. */
export function field<Value>(name: string, codec: Codec<Value>, fallback?: NoInfer<Value>): Field<Value> {
  return {
    read(parent) {
      const node = child(parent, name);
      return node ? codec.read(node) : (fallback ?? codec.read(NOTHING));
    },
    write: (value, parent) => withChild(parent, name, codec.write(value, name, child(parent, name))),
  };
}

/** A child whose absence means something. */
export function optional<Value>(name: string, codec: Codec<Value>): Field<Value | null> {
  return {
    read(parent) {
      const node = child(parent, name);
      return node ? codec.read(node) : null;
    },
    write: (value, parent) =>
      withChild(parent, name, value === null ? undefined : codec.write(value, name, child(parent, name))),
  };
}

/** A member that is derived from the file and never written. */
export function derived<Value>(read: (parent: XmlElement) => Value): Field<Value> {
  return { read, write: (_, parent) => parent };
}

/** Several children of the parent itself, gathered into one object. */
export function group<Value extends object>(fields: Fields<Value>): Field<Value> {
  const keys = Object.keys(fields).filter((key): key is keyof Value & string => key in fields);
  const isWhole = (value: Partial<Value>): value is Value => keys.every((key) => key in value);
  return {
    read(parent) {
      chargeMembers(keys.length);
      const value: Partial<Value> = {};
      for (const key of keys) value[key] = fields[key].read(parent);
      if (!isWhole(value)) throw new Error("A member was not read");
      return value;
    },
    write(value, parent) {
      const isNew = parent.children.length === 0;
      return keys.reduce(
        (node, key) =>
          !isNew && isSame(fields[key].read(parent), value[key]) ? node : fields[key].write(value[key], node),
        parent,
      );
    },
  };
}

type Fields<Value> = { readonly [Key in keyof Value & string]-?: Field<Value[Key]> };

interface RecordOptions<Value> {
  /** Children that MapTool needs in a new object, and that the type does not show. */
  readonly extras?: (value: Value) => readonly XmlElement[];
  /** Brings a changed object's other children into line. */
  readonly finish?: (node: XmlElement, value: Value) => XmlElement;
}

/** An object that remembers its element, and gives that very element back for as long as it is unchanged. */
export function record<Value extends object>(
  fields: Fields<Value>,
  { extras, finish }: RecordOptions<Value> = {},
): Codec<Value> {
  const members = group(fields);
  return {
    read(node) {
      const value = members.read(node);
      return node === NOTHING ? value : Object.assign(value, { [ORIGIN]: new Origin(node) });
    },
    write(value: Value & Traced<XmlElement>, name) {
      const source = value[ORIGIN]?.value;
      let node = members.write(value, source ?? element(name));
      if (!source && extras) node = { ...node, children: [...node.children, ...extras(value)] };
      if (node !== source && finish) node = finish(node, value);
      return node.name === name ? node : { ...node, name };
    },
  };
}
