import { PALETTE } from "../../src/canvas/palette.ts";
import { chevrons, SHAPES } from "../../src/canvas/shapes.ts";
import * as mapping from "../../src/maptool/exchange/properties.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { ACTOR_TYPES, type ActorType } from "../../src/rules/campaign/scenario.ts";
import { SPEEDS } from "../../src/rules/ship/vocabulary.ts";
import { badgeImage, type Badge } from "./art.ts";

const COUNTERS: Readonly<Record<string, Badge>> = {
  Damage: { path: SHAPES.hexagon, colour: PALETTE.damage, place: "bottomLeft" },
  Shield: { path: SHAPES.shield, colour: PALETTE.shield, place: "topRight" },
  Faults: { path: SHAPES.diamond, colour: PALETTE.faults, place: "bottomRight" },
  Wounds: { path: SHAPES.disc, colour: PALETTE.damage, place: "bottomRight" },
} satisfies Record<mapping.Counter, Badge>;

function badgeOf(state: string): Badge {
  if (state === mapping.OUT_STATE) return { path: SHAPES.cross, colour: PALETTE.damage, place: "middle" };
  const speed = SPEEDS.findIndex((each) => mapping.speedState(each) === state);
  if (speed >= 0) return { path: chevrons(speed), colour: PALETTE.course, place: "bottom" };
  const [kind = "", numeral = ""] = state.split(" ");
  const level = Number(numeral);
  if (state === mapping.altitudeState(level)) {
    const path = level > 0 ? SHAPES.above : level < 0 ? SHAPES.below : SHAPES.level;
    return { path, colour: PALETTE.altitude, place: "topLeft", numeral };
  }
  const counter = COUNTERS[kind];
  if (!counter) throw new Error(`The state "${state}" has no picture.`);
  return { ...counter, numeral };
}

const BARS = {
  Shield: { side: "TOP", colour: PALETTE.shield },
  Armour: { side: "RIGHT", colour: PALETTE.altitude },
  Hull: { side: "BOTTOM", colour: PALETTE.damage },
  Strength: { side: "BOTTOM", colour: PALETTE.course },
} as const;

/** No default values: they would hide the figures that a new token starts from. */
function propertiesOf(type: ActorType): maptool.PropertyDefinition[] {
  return mapping.propertyNamesOf(type).map((name) => {
    // MapTool evaluates whatever its stat sheet shows, so nothing that can hold a name goes there.
    const onStatSheet = name !== mapping.DATA_PROPERTY && name !== mapping.SIDE_PROPERTY;
    return maptool.createProperty({ name, onStatSheet, ownerOnly: true });
  });
}

/** The four property types, the markers that all may see, and the bars that only owners may (S37). */
export function campaignProperties() {
  const images = mapping.STATE_NAMES.map((name) => badgeImage(name, badgeOf(name)));
  const properties = maptool.createCampaignProperties({
    propertyTypes: new Map(ACTOR_TYPES.map((type) => [mapping.PROPERTY_TYPES[type], propertiesOf(type)])),
    // Importing properties overwrites a campaign's default type, and not every new token should become a ship.
    defaultPropertyType: "Basic",
    states: images.map(({ name, id }, order) => maptool.createState({ name, order, image: id, group: "Déimos" })),
    bars: mapping.BAR_NAMES.map((name, order) =>
      maptool.createBar({ name, order, ...BARS[name], thickness: 4, mouseover: true, showOthers: false }),
    ),
  });
  return { properties, images };
}
