import { isRecord } from "./changes.ts";
import { FORMAT } from "./fields.ts";
import { MIGRATIONS, type Data, type StoredKind } from "./migrations.ts";

function formatOf(data: unknown): number | undefined {
  return isRecord(data) && typeof data.format === "number" ? data.format : undefined;
}

/** Flags have no format number of their own, but each record among them does. */
function formatsIn(data: unknown): number[] {
  return isRecord(data) ? [data, ...Object.values(data)].flatMap((part) => formatOf(part) ?? []) : [];
}

export function isNewer(data: unknown): boolean {
  return formatsIn(data).some((format) => format > FORMAT);
}

export function isOlder(data: unknown): boolean {
  return formatsIn(data).some((format) => format < FORMAT);
}

function stamped<Value>(value: Value): Value {
  return (formatOf(value) ?? FORMAT) < FORMAT ? { ...value, format: FORMAT } : value;
}

/** Data in today's format. `assumed` is the format of data that states none. Newer data comes back as it is. */
export function upgraded(kind: StoredKind, data: Data, assumed = 1): Data {
  if (isNewer(data)) return data;
  const converted = MIGRATIONS.filter(({ format }) => format > (formatOf(data) ?? assumed)).reduce(
    (before, { convert }) => convert[kind]?.(before) ?? before,
    data,
  );
  return stamped(Object.fromEntries(Object.entries(converted).map(([key, value]) => [key, stamped(value)])));
}
