import { strFromU8, unzipSync } from "fflate";
import * as maptool from "../../src/maptool/format/index.ts";

const TOKENS_PER_MAP = 50;
const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Like a framework's character: many properties, every state listed, a few macros. */
function character(number: number): maptool.Token {
  return maptool.createToken({
    id: maptool.createId(`token ${number}`),
    name: `Équipier ${number}`,
    x: (number % 40) * 100,
    y: (number % 23) * 100,
    facing: (number % 8) * 45,
    notes: `<b>Born in ${number}</b> & still here`,
    properties: new Map(range(20).map((index) => [`Skill ${index}`, String((number * 31 + index * 7) % 997)])),
    states: new Map(range(9).map((index) => [`State ${index}`, (number + index) % 5 === 0])),
    bars: new Map([["Health", (number % 100) / 100]]),
    macros: range(4).map((index) =>
      maptool.createMacro({
        label: `Attack ${index}`,
        command: `[h: roll = 1d20 + ${number % 9}]\n[r, if(roll > 12): "Hit"; "Miss"]`,
      }),
    ),
  });
}

function dungeon(number: number): maptool.GameMap {
  const room = (index: number) =>
    range(6).map((corner) => ({ x: index * 300 + 99 * Math.cos(corner), y: 99 * Math.sin(corner) }));
  return maptool.createMap({
    id: maptool.createId(`map ${number}`),
    name: `Level ${number}`,
    tokens: range(TOKENS_PER_MAP).map((index) => character(number * TOKENS_PER_MAP + index)),
    blocking: maptool.createBlocking({ wall: range(20).map(room) }),
  });
}

export function campaignOf(maps: number): Uint8Array {
  const campaign = maptool.createCampaign({
    id: maptool.createId("campaign"),
    name: "Benchmark",
    maps: range(maps).map(dungeon),
  });
  return maptool.writeMapToolFile(maptool.createCampaignFile(campaign));
}

export const xmlOf = (file: Uint8Array): string => strFromU8(unzipSync(file)["content.xml"] ?? new Uint8Array());

/** How many maps make at least that much XML. */
export const mapsFor = (bytes: number): number => Math.ceil(bytes / xmlOf(campaignOf(1)).length);
