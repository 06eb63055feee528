import { centreOf } from "../../rules/core/geometry.ts";
import { clamp } from "../../rules/core/numbers.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Event, EventOf } from "../../rules/ship/events.ts";
import { DEGREES_PER_FACING, type Placement } from "../../rules/ship/geometry.ts";
import type { Manoeuvre } from "../../rules/ship/manoeuvre-table.ts";
import { markersOf } from "../../rules/ship/markers.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import { cue, isCuedBy, type Cue, type CueOf, type Cuer, type CueTable } from "../core/cues.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { knows, type Viewer } from "../core/viewer.ts";
import { label, TACTICS_CUES, type ShipFinder, type TacticsShowing } from "./tactics-cues.ts";
import { isAnnounced } from "./tell-fight.ts";
import { pointsOf } from "./tell-shots.ts";

// What a viewer sees happen to ships. The map never gives a number that the card would keep from them (S37).

type Armament = Pick<Weapon, "look" | "turret" | "range">;
/** Gives nothing for a weapon that has since been deleted. */
type WeaponFinder = (ship: string, weapon: string) => Armament | undefined;

interface Showing extends TacticsShowing {
  /** The last ship to fire at this one on the card, if the viewer sees it. */
  readonly attacker: { readonly from?: string };
  readonly weaponOf: WeaponFinder;
}

const LONGEST_BEAM = 6;
/** The damage of the largest impact that is drawn. */
const HEAVIEST_HIT = 50;
const TONES = { shield: "shield", armour: "armour", hull: "harm" } as const;

/** Left to itself, a turret or a short-range weapon fires a beam, and any other fires shells. */
export function lookOf(weapon: Armament | undefined): CueOf<"shot">["look"] {
  if (weapon && weapon.look !== "auto") return weapon.look;
  return !weapon || weapon.turret || weapon.range <= LONGEST_BEAM ? "beam" : "shell";
}

/** A ship's middle, heading and size, as cues have them. */
export function poseAt(placement: Placement) {
  const { facing, width, height } = placement;
  return { ...centreOf(placement), heading: DEGREES_PER_FACING * facing, radius: Math.max(width, height) / 2 };
}

const forceOf = (points: number) => clamp(points / HEAVIEST_HIT, 0, 1);
const change = (amount: number, name: Text) => joined([signed(amount), name]);

function wayOf(flown: Manoeuvre): Pick<CueOf<"flight">, "style" | "turn"> {
  if (flown.kind === "turn") return { style: "plain", turn: DEGREES_PER_FACING * flown.steps };
  if (flown.kind === "climb") return { style: flown.levels > 0 ? "climb" : "dive", turn: 0 };
  if (flown.kind === "loop") return { style: "loop", turn: 180 };
  return { style: flown.kind === "spin" || flown.kind === "weave" ? flown.kind : "plain", turn: 0 };
}

function showDamage(event: EventOf<"damaged">, { known, attacker }: Showing): (Cue | false)[] {
  const [{ ship: at, cause }, points] = [event, pointsOf(event)];
  const isOutside = cause === "shot" || cause === "debris";
  const source = cause === "shot" ? attacker : {};
  const loss = (layer: keyof typeof TONES) =>
    known && event[layer] > 0 && label(at, TONES[layer], change(-event[layer], say(`ship.${layer}`)));
  // A stranger is told the dice of a shot or of debris, but not those of harm from within.
  const force = known || isOutside ? forceOf(points) : 0;
  return [
    event.shield > 0 && { kind: "shield", at, ...source },
    loss("shield"),
    event.armour + event.hull > 0 && { kind: "impact", at, force, ...source },
    loss("armour"),
    loss("hull"),
    !known && isOutside && label(at, "harm", signed(-points)),
  ];
}

const CUES: CueTable<Event, Showing> = {
  manoeuvred: ({ ship, flown, to }) =>
    !!flown && {
      kind: "flight",
      token: ship,
      to: { ...centreOf(to), heading: DEGREES_PER_FACING * to.facing },
      ...wayOf(flown),
    },
  linedUp: ({ target }, { reader }) => reader.sees(target) && { kind: "lock", at: target },
  fired({ ship, weapon, target, hit, stopped, trait }, { reader, weaponOf }) {
    if (!reader.sees(target)) return false;
    const look = trait && trait !== "mine" ? trait : lookOf(weaponOf(ship, weapon));
    return [
      reader.sees(ship) && { kind: "shot", look, from: ship, to: target, hit, ...(stopped && { isStopped: true }) },
      !hit && !stopped && label(target, "plain", say("effects.miss")),
    ];
  },
  damaged: showDamage,
  craftLost(event, { known, attacker }) {
    const [{ ship: at, lost }, points] = [event, pointsOf(event)];
    if (points === 0) return false;
    return [
      { kind: "impact", at, force: forceOf(points), ...attacker },
      label(at, "harm", known && lost > 0 ? change(-lost, say("ship.craft")) : signed(-points)),
    ];
  },
  wrecked: ({ ship }) => ({ kind: "explosion", at: ship }),
  recharged: ({ ship, shield }, { known }) =>
    known && shield > 0 && label(ship, "shield", change(shield, say("ship.shield"))),
  repairTried: ({ ship, test }, { known }) => known && test.success && { kind: "repair", at: ship },
  armourRestored: ({ ship, armour }, { known }) =>
    known && armour > 0 && label(ship, "good", change(armour, say("ship.armour"))),
  docked: ({ ship }) => ({ kind: "repair", at: ship }),
  overridden: null,
  initiativeRolled: null,
  fightJoined: null,
  turnStarted: null,
  pieceTried: null,
  turnEnded: null,
  turnPassed: null,
  autopiloted: null,
  speedSet: null,
  acted: null,
  resourceSpent: null,
  placed: null,
  reaimed: null,
  faultTested: null,
  faultProposed: null,
  faulted: null,
  faultWithdrawn: null,
  pieceChanged: null,
  effectAdded: null,
  effectRemoved: null,
  spreadTested: null,
  crewHurt: null,
  officerExposed: null,
  sealed: null,
  poolsSet: null,
  poolSet: null,
  ...TACTICS_CUES,
};

export function shipCuer(weaponOf: WeaponFinder, poseOf: ShipFinder = () => undefined): Cuer {
  return (event, reader, earlier) => {
    if (!isCuedBy(CUES, event)) return [];
    // A shot from nowhere is still shown to whoever can see it land.
    if (!(reader.sees(event.ship) || event.type === "fired" || isAnnounced(event, reader))) return [];
    const shot = earlier
      .filter((each) => isCuedBy(CUES, each))
      .findLast((each) => each.type === "fired" && each.target === event.ship);
    const attacker = shot && reader.sees(shot.ship) ? { from: shot.ship } : {};
    return cue(CUES, event, { reader, known: reader.knows(event.ship), attacker, weaponOf, poseOf });
  };
}

/** What lasts on a damaged ship, as a number of plumes of each. */
export interface Burning {
  readonly smoke: number;
  readonly flames: number;
}

/** By damage marker, from 0 to 5. */
const BURNING: readonly Burning[] = [
  { smoke: 0, flames: 0 },
  { smoke: 0, flames: 0 },
  { smoke: 1, flames: 0 },
  { smoke: 2, flames: 0 },
  { smoke: 2, flames: 1 },
  { smoke: 2, flames: 2 },
];
const WRECK: Burning = { smoke: 3, flames: 3 };

/** It follows the damage marker, which all may read. Only those who know the ship also see the fires aboard. */
export function burningOf(ship: Ship, viewer: Viewer): Burning | undefined {
  const { damage, wreck } = markersOf(ship);
  if (wreck) return WRECK;
  // A squadron's marker counts the craft that are gone, and those that are left are whole.
  const outside = ship.squadron ? undefined : BURNING[damage];
  const fires = knows(viewer, ship.id) ? ship.effects.filter(({ kind }) => kind === "fire").length : 0;
  const flames = clamp(fires, outside?.flames ?? 0, WRECK.flames);
  const smoke = Math.max(outside?.smoke ?? 0, flames);
  return smoke > 0 ? { smoke, flames } : undefined;
}
