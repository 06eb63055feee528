import { ACTOR_TYPES } from "../../rules/campaign/scenario.ts";
import { createBar, createCampaignProperties, createProperty, createState } from "../format/index.ts";
import type { CampaignProperties, Token } from "../format/index.ts";
import { KEEPER_PROPERTY } from "./keeper.ts";
import { BAR_NAMES, DATA_PROPERTY, OUT_STATE, PROPERTY_TYPES, propertyNamesOf, STATE_NAMES } from "./properties.ts";
import { LAMP_PROPERTY } from "./read-map.ts";
import { TOKEN_PROPERTY, USUAL_PROPERTY_TYPE } from "./read-token.ts";

const UNLISTED = [TOKEN_PROPERTY, KEEPER_PROPERTY, LAMP_PROPERTY];
const COLOURS = Object.entries({ Altitude: "#e8eef5", Shield: "#4aa8ff", Faults: "#ffb020", Speed: "#50d890" });
const SIDES = ["TOP", "BOTTOM", "LEFT", "RIGHT"] as const;

function stateOf(name: string, order: number) {
  const [, colour = "#ff5050"] = COLOURS.find(([start]) => name.startsWith(start)) ?? [];
  return createState({ name, order, colour, kind: name === OUT_STATE ? "X" : "FlowColorDot" });
}

/** Plain definitions of the names that tokens use. Importing the kit's properties replaces ours with drawn markers. */
export function definitionsFor(tokens: readonly Token[], withOurs: boolean): CampaignProperties {
  const types = new Map([[USUAL_PROPERTY_TYPE, new Set<string>()]]);
  if (withOurs) for (const type of ACTOR_TYPES) types.set(PROPERTY_TYPES[type], new Set(propertyNamesOf(type)));
  for (const { propertyType, properties } of tokens) {
    types.set(propertyType, new Set([...(types.get(propertyType) ?? []), ...properties.keys()]));
  }
  const listed = (names: Set<string>) =>
    [...names]
      .filter((name) => !UNLISTED.includes(name))
      .map((name) => createProperty({ name, ownerOnly: true, onStatSheet: withOurs && name !== DATA_PROPERTY }));
  const used = (key: "states" | "bars", ours: readonly string[]) => [
    ...new Set([...(withOurs ? ours : []), ...tokens.flatMap((token) => [...token[key].keys()])]),
  ];
  return createCampaignProperties({
    propertyTypes: new Map([...types].map(([type, names]) => [type, listed(names)])),
    states: used("states", STATE_NAMES).map(stateOf),
    bars: used("bars", BAR_NAMES).map((name, order) =>
      createBar({ name, order, side: SIDES[order % SIDES.length] ?? "TOP", showOthers: false }),
    ),
  });
}
