import { CROSS, damageArt, faultsArt, shieldArt } from "../../src/canvas/marker-art.ts";
import { PALETTE } from "../../src/canvas/palette.ts";
import { SHAPES } from "../../src/canvas/shapes.ts";
import { ourPropertyTypes } from "../../src/maptool/exchange/definitions.ts";
import * as markers from "../../src/maptool/exchange/markers.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { SPEEDS } from "../../src/rules/ship/vocabulary.ts";
import { badgeImage, type Badge } from "./art.ts";
import { chosenSheets } from "./stat-sheets.ts";

const COUNTERS: Readonly<Record<string, (level: number) => Badge>> = {
  Damage: (level) => ({ ...damageArt(level), place: "bottomLeft" }),
  Shield: (level) => ({ ...shieldArt(level), place: "topRight" }),
  Faults: (level) => ({ ...faultsArt(level), place: "bottomRight" }),
  Wounds: () => ({ path: SHAPES.disc, colour: PALETTE.damage, place: "bottomRight" }),
} satisfies Record<markers.Counter, (level: number) => Badge>;

/** Three rising bars, lit up to the speed. A state does not turn with its token, so it must not point anywhere. */
function speedGauge(speed: number): Badge {
  const bar = (index: number) => `M${8 + 30 * index} 92v${-26 - 22 * index}h24V92Z`;
  const details = [0, 1, 2].slice(0, speed).map((index) => ({ path: bar(index), colour: PALETTE.course }));
  return { path: [0, 1, 2].map(bar).join(""), colour: PALETTE.spent, place: "bottom", details };
}

function badgeOf(state: string): Badge {
  if (state === markers.OUT_STATE) return { ...CROSS, place: "middle" };
  const speed = SPEEDS.findIndex((each) => markers.speedState(each) === state);
  if (speed >= 0) return speedGauge(speed);
  const [kind = "", numeral = ""] = state.split(" ");
  const level = Number(numeral);
  if (state === markers.altitudeState(level)) {
    const path = level > 0 ? SHAPES.above : level < 0 ? SHAPES.below : SHAPES.level;
    return { path, colour: PALETTE.altitude, place: "topLeft", numeral };
  }
  const counter = COUNTERS[kind];
  if (!counter) throw new Error(`The state "${state}" has no picture.`);
  return { ...counter(level), numeral };
}

const BARS = {
  Shield: { side: "TOP", colour: PALETTE.shield },
  Armour: { side: "RIGHT", colour: PALETTE.altitude },
  Hull: { side: "BOTTOM", colour: PALETTE.damage },
  Strength: { side: "BOTTOM", colour: PALETTE.course },
} as const;

/** The four property types, the markers that all may see, and the bars that only owners may (S37). */
export function campaignProperties() {
  const images = markers.STATE_NAMES.map((name) => badgeImage(name, badgeOf(name)));
  const properties = maptool.createCampaignProperties({
    propertyTypes: ourPropertyTypes(),
    // Importing properties overwrites a campaign's default type, and not every new token should become a ship.
    defaultPropertyType: "Basic",
    statSheets: chosenSheets(),
    states: images.map(({ name, id }, order) => maptool.createState({ name, order, image: id, group: "Déimos" })),
    bars: markers.BAR_NAMES.map((name, order) =>
      maptool.createBar({ name, order, ...BARS[name], thickness: 4, mouseover: true, showOthers: false }),
    ),
  });
  return { properties, images };
}
