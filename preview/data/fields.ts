/** `foundry.data.fields`. `clean` coerces what can be coerced and throws on the rest. */
import { invoke, isData, numberOf, type Data } from "../core/data.ts";
import { deepClone } from "../core/utils.ts";

export class DataField {
  readonly options: Data;
  parent: DataField | null = null;

  constructor(options: Data = {}) {
    this.options = { required: false, nullable: false, ...options };
  }

  clean(given: unknown, path = "value"): unknown {
    const value = given === undefined ? this.getInitialValue() : given;
    if (value === undefined) return this.options.required ? this.refuse(path, "may not be undefined") : undefined;
    const cleaned = value === null ? null : this.convert(value, path);
    if (cleaned === null) return this.options.nullable ? null : this.refuse(path, "may not be null");
    const { choices, validate } = this.options;
    if (choices && cleaned !== "" && !choiceList(choices).includes(String(cleaned))) {
      this.refuse(path, `${String(cleaned)} is not a valid choice`);
    }
    if (validate && invoke(validate, this, cleaned) === false) this.refuse(path, "is not a valid value");
    return cleaned;
  }

  getInitialValue(): unknown {
    const { initial, required, nullable } = this.options;
    if (typeof initial === "function") return invoke(initial, this, {});
    if (initial !== undefined) return deepClone(initial);
    if (!required) return undefined;
    return nullable ? null : this.emptyValue();
  }

  protected emptyValue(): unknown {
    return undefined;
  }

  protected convert(value: unknown, _path: string): unknown {
    return value;
  }

  protected refuse(path: string, reason: string): never {
    throw new Error(`Invalid data: ${path} ${reason}`);
  }

  protected adopt(child: DataField): void {
    if (child.parent) throw new Error("A field instance cannot be used twice");
    child.parent = this;
  }
}

function choiceList(choices: unknown): string[] {
  const list = typeof choices === "function" ? invoke(choices, undefined) : choices;
  return Array.isArray(list) ? list.map(String) : Object.keys(list ?? {});
}

export class NumberField extends DataField {
  constructor(options: Data = {}) {
    super({ nullable: !options.choices, ...options });
  }

  protected override convert(value: unknown, path: string): unknown {
    if (value === "") return null;
    const number = Number(value);
    if (!Number.isFinite(number)) this.refuse(path, "must be a finite number");
    const { integer, min, max, positive } = this.options;
    if (positive && number <= 0) this.refuse(path, "must be a positive number");
    const rounded = integer ? Math.round(number) : number;
    return Math.min(Math.max(rounded, numberOf(min, -Infinity)), numberOf(max, Infinity));
  }
}

export class StringField extends DataField {
  constructor(options: Data = {}) {
    super({ blank: !options.choices, trim: true, ...options });
  }

  protected override emptyValue(): unknown {
    return this.options.blank ? "" : undefined;
  }

  protected override convert(value: unknown, path: string): unknown {
    if (typeof value === "object") this.refuse(path, "must be a string");
    const text = this.options.trim ? String(value).trim() : String(value);
    if (text !== "" || this.options.blank) return text;
    return this.options.nullable ? null : this.refuse(path, "may not be a blank string");
  }
}

export class HTMLField extends StringField {
  constructor(options: Data = {}) {
    super({ required: true, ...options });
  }
}

export class BooleanField extends DataField {
  constructor(options: Data = {}) {
    super({ required: true, initial: false, ...options });
  }

  protected override convert(value: unknown): unknown {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
}

export class ObjectField extends DataField {
  constructor(options: Data = {}) {
    super({ required: true, ...options });
  }

  protected override emptyValue(): unknown {
    return {};
  }

  protected override convert(value: unknown, path: string): unknown {
    return isData(value) ? deepClone(value) : this.refuse(path, "must be an object");
  }
}

export class ArrayField extends DataField {
  readonly element: DataField;

  constructor(element: DataField, options: Data = {}) {
    super({ required: true, ...options });
    this.adopt(element);
    this.element = element;
  }

  protected override emptyValue(): unknown {
    return [];
  }

  /** A form submits `list.0.x` as an object with numeric keys, which then replaces the whole array. */
  protected override convert(value: unknown, path: string): unknown {
    const items: unknown = isData(value) ? Object.assign([], value) : value;
    if (!Array.isArray(items)) this.refuse(path, "must be an array");
    const { min, max } = this.options;
    if (items.length < numberOf(min) || items.length > numberOf(max, Infinity)) this.refuse(path, "has a wrong length");
    return Array.from(items, (item: unknown, index) => this.element.clean(item, `${path}.${index}`));
  }
}

export type Fields = Record<string, DataField>;

export class SchemaField extends ObjectField {
  readonly fields: Fields;

  constructor(fields: Fields, options: Data = {}) {
    super(options);
    for (const field of Object.values(fields)) this.adopt(field);
    this.fields = fields;
  }

  /** Keys outside the schema are dropped. */
  protected override convert(value: unknown, path: string): unknown {
    if (!isData(value)) this.refuse(path, "must be an object");
    const cleaned: Data = {};
    for (const [key, field] of Object.entries(this.fields)) {
      const item = field.clean(value[key], `${path}.${key}`);
      if (item !== undefined) cleaned[key] = item;
    }
    return cleaned;
  }
}
