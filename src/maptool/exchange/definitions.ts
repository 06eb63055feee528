import { ACTOR_TYPES } from "../../rules/campaign/scenario.ts";
import { createBar, createCampaignProperties, createProperty, createState } from "../format/index.ts";
import type { CampaignProperties, PropertyDefinition, Token } from "../format/index.ts";
import { MARK_PROPERTY } from "./battlefield.ts";
import { KEEPER_PROPERTIES } from "./keeper.ts";
import { LAMP_PROPERTY } from "./lamps.ts";
import { BAR_NAMES, OUT_STATE, STATE_NAMES } from "./markers.ts";
import { DATA_PROPERTY, PROPERTY_TYPES, propertyNamesOf, SIDE_PROPERTY } from "./properties.ts";
import { TOKEN_PROPERTY, USUAL_PROPERTY_TYPE } from "./tokens.ts";

const UNLISTED = [TOKEN_PROPERTY, ...KEEPER_PROPERTIES, MARK_PROPERTY, LAMP_PROPERTY];
const COLOURS = Object.entries({ Altitude: "#e8eef5", Shield: "#4aa8ff", Faults: "#ffb020", Speed: "#50d890" });
const SIDES = ["TOP", "BOTTOM", "LEFT", "RIGHT"] as const;

function stateOf(name: string, order: number) {
  const [, colour = "#ff5050"] = COLOURS.find(([start]) => name.startsWith(start)) ?? [];
  return createState({ name, order, colour, kind: name === OUT_STATE ? "X" : "FlowColorDot" });
}

/** MapTool evaluates whatever its stat sheet shows, so only our own figures go there: never a name. */
const FIGURES = ACTOR_TYPES.flatMap(propertyNamesOf).filter((name) => name !== DATA_PROPERTY && name !== SIDE_PROPERTY);

/** With no default value, which would hide the figure that a new token starts from. */
function definitionOf(name: string, isOurs: boolean): PropertyDefinition {
  return createProperty({ name, ownerOnly: true, onStatSheet: isOurs && FIGURES.includes(name) });
}

/** The property type of each kind of actor. */
export function ourPropertyTypes(): Map<string, PropertyDefinition[]> {
  return new Map(
    ACTOR_TYPES.map((type) => [PROPERTY_TYPES[type], propertyNamesOf(type).map((name) => definitionOf(name, true))]),
  );
}

/** Plain definitions of the names that tokens use. Importing the kit's properties replaces ours with drawn markers. */
export function definitionsFor(tokens: readonly Token[], withOurs: boolean): CampaignProperties {
  const types = new Map<string, PropertyDefinition[]>([
    [USUAL_PROPERTY_TYPE, []],
    ...(withOurs ? ourPropertyTypes() : []),
  ]);
  for (const { propertyType, properties } of tokens) {
    const known = types.get(propertyType) ?? [];
    const listed = new Set([...UNLISTED, ...known.map(({ name }) => name)]);
    const added = [...properties.keys()].filter((name) => !listed.has(name));
    types.set(propertyType, [...known, ...added.map((name) => definitionOf(name, properties.has(DATA_PROPERTY)))]);
  }
  const used = (key: "states" | "bars", ours: readonly string[]) => [
    ...new Set([...(withOurs ? ours : []), ...tokens.flatMap((token) => [...token[key].keys()])]),
  ];
  return createCampaignProperties({
    propertyTypes: types,
    states: used("states", STATE_NAMES).map(stateOf),
    bars: used("bars", BAR_NAMES).map((name, order) =>
      createBar({ name, order, side: SIDES[order % SIDES.length] ?? "TOP", showOthers: false }),
    ),
  });
}
