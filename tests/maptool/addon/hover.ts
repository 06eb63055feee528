// The stat sheet of a token under the pointer, filled as MapTool's StatSheetContext does it.
import Handlebars from "handlebars";
import { getProperty, type Campaign, type Token } from "../../../src/maptool/format/index.ts";
import { readKit } from "./stand-in.ts";

/** Those of MapTool's helpers that the sheets use. Handlebars adds a last argument. */
const helpers = {
  eq: (one: unknown, other: unknown) => one === other,
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
};

let library: ReturnType<typeof readKit<"mtlib">> | undefined;

/** With MapTool's default of loose ownership, under which a player is given the properties meant for owners. */
export function sheetFor({ properties }: Campaign, token: Token, { isGm }: { isGm: boolean }): string {
  const { manifest, statSheets, files } = (library ??= readKit("deimos", "mtlib")).addOn;
  const chosen = properties.statSheets.get(token.propertyType)?.id;
  const sheet = statSheets.find(({ name }) => `${manifest.namespace}.${name}` === chosen);
  const template = sheet && files.get(`public/${sheet.entry}`);
  if (!template) throw new Error(`No sheet for ${token.propertyType}`);
  const shown = (properties.propertyTypes.get(token.propertyType) ?? [])
    .filter(({ onStatSheet, gmOnly }) => onStatSheet && (isGm || !gmOnly))
    .map(({ name }) => ({ name, value: getProperty(token, name) }))
    .filter(({ value }) => value?.trim());
  const context = { name: token.name, label: token.label, tokenType: token.type, gm: isGm, properties: shown };
  const fill = Handlebars.compile(new TextDecoder().decode(template));
  return fill({ ...context, statSheetLocation: "statSheet-bottomLeft" }, { helpers });
}
