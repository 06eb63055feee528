// A token's values, as the history names them. Only the parts of a property's JSON that changed are kept.
import { isRecord, isSame } from "../../../rules/core/changes.ts";
import { valueAt, withValue } from "../../../rules/core/paths.ts";
import { inertJson, parseRecord } from "../../exchange/stored-json.ts";
import { call, type HostToken } from "../host.ts";
import type { TokenChange } from "./history.ts";

type Difference = Pick<TokenChange, "path" | "before" | "after">;

/** The entries of a list are known by their ids, as their places may change. Undefined if one has none. */
function idsIn(list: unknown): string[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const ids = list.flatMap((entry) => (isRecord(entry) && typeof entry.id === "string" ? [entry.id] : []));
  return new Set(ids).size === list.length ? ids : undefined;
}

function differences(path: string[], before: unknown, after: unknown): Difference[] {
  if (isSame(before, after)) return [];
  const inside = (step: string, key: string) =>
    differences([...path, step], valueAt(before, [key]), valueAt(after, [key]));
  if (isRecord(before) && isRecord(after))
    return Object.keys({ ...before, ...after }).flatMap((key) => inside(key, key));
  const ids = idsIn(before);
  return ids && isSame(ids, idsIn(after))
    ? ids.flatMap((id, index) => inside(id, String(index)))
    : [{ path, before, after }];
}

export function propertyDifferences(name: string, before: string, after: string): Difference[] {
  const [old, fresh] = [parseRecord(before), parseRecord(after)];
  return old && fresh ? differences([name], old, fresh) : [{ path: [name], before, after }];
}

/** With each id replaced by the place that its entry now has. */
function placesOf(data: unknown, [step, ...rest]: readonly string[]): string[] {
  if (step === undefined) return [];
  const key = String(idsIn(data)?.indexOf(step) ?? step);
  return [key, ...placesOf(valueAt(data, [key]), rest)];
}

export function valueOn(
  host: HostToken,
  { kind, path: [name = "", ...way] }: Pick<TokenChange, "kind" | "path">,
): unknown {
  if (kind === "visible") return call("getVisible", host.getId()) === "1";
  if (kind === "layer") return call("getLayer", host.getId());
  if (kind !== "property") return kind === "facing" ? host.getFacing() : kind === "x" ? host.getX() : host.getY();
  const text = host.getRawProperty(name) ?? "";
  const json = way.length > 0 ? parseRecord(text) : text;
  return valueAt(json, placesOf(json, way));
}

/** Whether the token still holds what the change left. JSON may have been written again in another order. */
export function isInPlace(host: HostToken, change: TokenChange): boolean {
  const parsed = (value: unknown) => (typeof value === "string" ? (parseRecord(value) ?? value) : value);
  return isSame(parsed(valueOn(host, change)), parsed(change.after));
}

/** A token with no facing looks south. */
const SOUTH = -90;

export function putBack(host: HostToken, { kind, path: [name = "", ...way], before }: TokenChange): void {
  if (kind === "visible") call("setVisible", before ? 1 : 0, host.getId());
  else if (kind === "layer") call("setLayer", String(before), host.getId(), 0);
  else if (kind === "facing") host.setFacing(Number(before ?? SOUTH));
  else if (kind === "x") host.setX(Number(before));
  else if (kind === "y") host.setY(Number(before));
  else if (way.length === 0) host.setProperty(name, String(before));
  else {
    const json = parseRecord(host.getRawProperty(name));
    host.setProperty(name, inertJson(withValue(json, placesOf(json, way), before)));
  }
}
