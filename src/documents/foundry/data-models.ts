import * as z from "zod";
import type { Data } from "../../rules/core/migrations.ts";
import { SET_ASIDE, setAsideIfUnfit } from "../upgrade/set-aside.ts";

type Description = z.core.JSONSchema.JSONSchema;
type Fields = foundry.data.fields.DataSchema;

function fieldsOf({ properties = {} }: Description, initial: unknown): Fields {
  const entries = Object.entries(properties).map(([key, property]) => {
    const value: unknown = typeof initial === "object" && initial !== null ? Reflect.get(initial, key) : undefined;
    return [key, fieldOf(described(property), value)] as const;
  });
  return Object.fromEntries(entries);
}

function described(description: Description["items"]): Description {
  return typeof description === "object" && !Array.isArray(description) ? description : {};
}

/** Whether an object may hold any JSON, which only Foundry's untyped field keeps whole. */
function isOpen({ properties }: Description): boolean {
  return !properties || Object.values(properties).some((property) => described(property).type === undefined);
}

function fieldOf(description: Description, given: unknown): foundry.data.fields.DataField.Any {
  const { ArrayField, BooleanField, HTMLField, NumberField, ObjectField, SchemaField, StringField } =
    foundry.data.fields;
  const initial = given ?? description.default;
  switch (description.type) {
    case "boolean":
      return new BooleanField({ initial: initial === true });
    case "integer": {
      const { minimum: min, maximum: max } = description;
      const number = Number(initial ?? 0);
      return new NumberField({ required: true, nullable: false, integer: true, min, max, initial: number });
    }
    case "string": {
      const choices = description.enum?.map(String);
      const text = typeof initial === "string" ? initial : (choices?.[0] ?? "");
      const allowed = { blank: !choices, ...(choices && { choices }) };
      // The referee reads back what it wrote, so Foundry must not trim it.
      const options = { required: true, trim: false, initial: text, ...allowed };
      return description.contentMediaType === "text/html" ? new HTMLField(options) : new StringField(options);
    }
    case "array": {
      const list: unknown[] = Array.isArray(initial) ? initial : [];
      return new ArrayField(fieldOf(described(description.items), undefined), { initial: () => structuredClone(list) });
    }
    case "object":
      return isOpen(description) ? new ObjectField() : new SchemaField(fieldsOf(description, initial));
    default:
      throw new Error(`No Foundry field stores ${JSON.stringify(description)}`);
  }
}

/** Foundry's data model for a stored shape, so that the shape is declared only once, in zod. */
export function dataModelOf(schema: z.ZodType, isValid = (data: Data) => schema.safeParse(data).success) {
  return class StoredData extends foundry.abstract.TypeDataModel<Record<never, never>, foundry.abstract.Document.Any> {
    static override defineSchema(): Fields {
      const setAside = new foundry.data.fields.StringField({ required: false, initial: undefined });
      return { ...fieldsOf(z.toJSONSchema(schema), schema.parse({})), [SET_ASIDE]: setAside };
    }

    static override migrateData(source: Record<string, unknown>) {
      setAsideIfUnfit(source, isValid);
      return super.migrateData(source);
    }
  };
}

type StoredModel = ReturnType<typeof dataModelOf>;

// What the type package needs to know about this system, and the few names that it lacks.
declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface DataModelConfig {
    Actor: { ship: StoredModel; crew: StoredModel; mass: StoredModel; squad: StoredModel };
    Item: { weapon: StoredModel; equipment: StoredModel; threat: StoredModel; battle: StoredModel };
    ChatMessage: { card: StoredModel };
  }

  interface SettingConfig {
    "deimos.archive": foundry.data.fields.ObjectField;
    "deimos.houseRules": foundry.data.fields.ObjectField;
    "core.messageMode": string;
  }

  interface FlagConfig {
    ChatMessage: { deimos: { itemUuid: string; tokenUuid: string } };
    User: { deimos: { tab: string } };
    Scene: { deimos: { ground: number | null } };
  }
}
