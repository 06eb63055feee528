import type { Mine } from "../../rules/ship/battlefield.ts";
import type { Event, EventOf } from "../../rules/ship/events.ts";
import type { Reader } from "../core/cards.ts";
import type { Cue, CueOf, CueTable, Pose } from "../core/cues.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { winnerText } from "./side-names.ts";

// What a viewer sees of Command, diverted power, mines and debris, and of a fight's comings, goings and end.

/** Where a ship is on the map that is being shown, seen or not. It gives nothing for a ship on another map. */
export type ShipFinder = (ship: string) => (Pose & { readonly radius: number }) | undefined;

export interface TacticsShowing {
  readonly reader: Reader;
  /** Whether the viewer is shown the ship's numbers. */
  readonly known: boolean;
  readonly poseOf: ShipFinder;
}

const POWER_AURAS = { propulsion: "engines", retro: "engines", shield: "shield", weapon: "weapon" } as const;

export const label = (at: CueOf<"label">["at"], tone: CueOf<"label">["tone"], text: Text): Cue => ({
  kind: "label",
  at,
  tone,
  text,
});
const middleOf = ({ x, y }: Mine) => ({ x: x + 0.5, y: y + 0.5 });

function showStanding({ ship, standing }: EventOf<"standingChanged">, { poseOf }: TacticsShowing): (Cue | false)[] {
  if (standing === "waiting") return [];
  const text = say(`standing.${standing}`);
  if (standing !== "withdrawn" && standing !== "escaped") {
    return [standing === "surrendered" && { kind: "aura", look: standing, at: ship }, label(ship, "plain", text)];
  }
  // Its token is hidden by now.
  const at = poseOf(ship);
  return at ? [{ kind: "jump", way: "out", at }, label(at, "plain", text)] : [];
}

export const TACTICS_CUES = {
  interceptionTried: ({ ship: at, from, stopped }, { reader }) => [
    { kind: "interception", at, stopped, ...(reader.sees(from) && { from }) },
    stopped && label(at, "good", say("card.stopped")),
  ],
  hindered: ({ ship: at, hindrance }) => [
    { kind: "aura", look: hindrance, at },
    label(at, "armour", say(`marker.${hindrance}`)),
  ],
  mineLaid: ({ ship, mine }) => ({ kind: "mineLaid", at: middleOf(mine), from: ship }),
  debrisMet: ({ ship, mine }) =>
    mine ? { kind: "mineBurst", at: middleOf(mine), by: ship } : { kind: "debris", at: ship },
  powerDiverted: ({ ship: at, use, shield }, { known }) =>
    known && [
      { kind: "aura", look: POWER_AURAS[use], at },
      shield > 0 && label(at, "shield", joined([signed(shield), say("ship.shield")])),
    ],
  commandTried: ({ ship, action, target, test }, { reader }) =>
    action !== "encourage" && [
      target !== undefined && reader.sees(target) && { kind: "signal", look: action, from: ship, to: target },
      !test.success && label(ship, "plain", say("card.failed")),
    ],
  scanned: ({ ship: at }) => [{ kind: "aura", look: "scanned", at }, label(at, "plain", say("marker.scanned"))],
  encouraged: ({ ship }, { known }) => known && label(ship, "good", say("effects.encouraged")),
  standingChanged: showStanding,
  arrived: ({ ship }) => ({ kind: "jump", way: "in", at: ship }),
  fightDecided: ({ ship, result, sides }, { poseOf }) =>
    !!poseOf(ship) && { kind: "ending", text: winnerText(result, sides), isWon: result.winner !== null },
  shortTested: null,
  reloaded: null,
  rolledTwice: null,
  modifierAdded: null,
  modifierRemoved: null,
  modifiersSpent: null,
  scoreOpened: null,
  roundScored: null,
} satisfies Partial<CueTable<Event, TacticsShowing>>;
