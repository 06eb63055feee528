import { dataOf, isData, staticOf, type Data } from "../core/data.ts";
import { deepClone } from "../core/utils.ts";
import { SchemaField, type Fields } from "./fields.ts";

const schemas = new WeakMap<object, SchemaField>();

/** The base of a system's data models. */
export class TypeDataModel {
  declare readonly _source: Data;
  declare readonly parent: unknown;

  constructor(source: Data = {}, { parent = null }: Data = {}) {
    const cleaned = new.target.cleanData(source);
    Object.defineProperties(this, { _source: { value: cleaned }, parent: { value: parent } });
    Object.assign(this, deepClone(cleaned));
  }

  static defineSchema(): Fields {
    throw new Error(`${this.name} must define its schema`);
  }

  static get schema(): SchemaField {
    const schema = schemas.get(this) ?? new SchemaField(this.defineSchema());
    schemas.set(this, schema);
    return schema;
  }

  static migrateData(source: Data): unknown {
    return source;
  }

  static migrateDataSafe(source: Data): Data {
    const migrated = this.migrateData(source);
    if (!isData(migrated)) throw new Error(`${this.name}.migrateData must return the data`);
    return migrated;
  }

  static cleanData(source: Data = {}): Data {
    return dataOf(this.schema.clean(source, "system"));
  }

  get schema(): unknown {
    return staticOf(this, "schema");
  }

  toObject(): Data {
    return deepClone(this._source);
  }

  toJSON(): Data {
    return this.toObject();
  }

  prepareBaseData(): void {}
  prepareDerivedData(): void {}
  async _preCreate(_data: Data, _options: Data, _user: unknown): Promise<boolean | void> {}
  async _preUpdate(_changed: Data, _options: Data, _user: unknown): Promise<boolean | void> {}
  _onUpdate(_changed: Data, _options: Data, _userId: string): void {}
}
