import type { CueKind, CueOf } from "./cues.ts";

/** The system's sounds. `scripts/build/sounds.ts` has a recipe for each. */
export const SOUNDS = [
  ...["beam", "shell", "missile", "shield", "hull", "explosion", "engine", "lock", "repair"],
  ...["volley", "blast", "flame", "cutting", "alarm", "charge", "clash", "rout", "door"],
  ...["ion", "piercing", "radiation", "flak", "tractor", "mine", "debris", "scan", "jam", "power"],
  ...["arrival", "departure", "fanfare"],
] as const;
export type Sound = (typeof SOUNDS)[number];

const WALL_SOUNDS = { cut: "cutting", smash: "hull", door: "door" } as const;
const AURA_SOUNDS = {
  scanned: "lock",
  jammed: "jam",
  held: null,
  surrendered: "rout",
  engines: "power",
  shield: "power",
  weapon: "power",
} as const;

/** A new kind of cue must have an entry, which is `null` if it only goes with one that sounds. */
const CUE_SOUNDS: { readonly [Kind in CueKind]: Sound | null | ((cue: CueOf<Kind>) => Sound | null) } = {
  shot: ({ look }) => (look === "incendiary" ? "flame" : look === "pointDefence" ? "flak" : look),
  shield: "shield",
  impact: "hull",
  explosion: "explosion",
  lock: "lock",
  repair: "repair",
  label: null,
  flight: "engine",
  interception: "flak",
  mineLaid: "mine",
  mineBurst: "blast",
  debris: "debris",
  signal: ({ look }) => look,
  aura: ({ look }) => AURA_SOUNDS[look],
  jump: ({ way }) => (way === "in" ? "arrival" : "departure"),
  ending: "fanfare",
  volley: "volley",
  blast: "blast",
  flame: "flame",
  march: null,
  charge: "charge",
  melee: "clash",
  casualties: null,
  rout: "rout",
  wall: ({ work }) => WALL_SOUNDS[work],
  alarm: "alarm",
};

export function soundOf<Kind extends CueKind>(cue: CueOf<Kind>): Sound | null {
  const sound: (typeof CUE_SOUNDS)[Kind] = CUE_SOUNDS[cue.kind];
  return typeof sound === "function" ? sound(cue) : sound;
}

/** At most so many sounds start within so many milliseconds. */
const CROWD = { sounds: 4, within: 600 };
/** Two of one sound closer than this would be heard as one, twice as loud. */
const REPEAT_GAP = 180;
/** These tell of something that happens once, so a crowd does not silence them. */
const URGENT: readonly Sound[] = ["alarm", "explosion", "fanfare"];

/** Gives a test of whether a sound may start at a time, in milliseconds. One that may not is dropped. */
export function soundLimiter(): (sound: Sound, now: number) => boolean {
  let recent: { readonly sound: Sound; readonly at: number }[] = [];
  return (sound, now) => {
    recent = recent.filter(({ at }) => now - at < CROWD.within);
    if (recent.some((other) => other.sound === sound && now - other.at < REPEAT_GAP)) return false;
    if (recent.length >= CROWD.sounds && !URGENT.includes(sound)) return false;
    recent.push({ sound, at: now });
    return true;
  };
}
