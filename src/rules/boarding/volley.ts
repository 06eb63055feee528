import { range, tenths } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { afterAttack } from "./alarm.ts";
import { enemyNamed, hasStratagem, isArmoured, isGiant, livingOf, opponentsOf, survivorsOf } from "./battle.ts";
import type { Battle, Squad } from "./battle.ts";
import { bodiesIn, burstOn, inflict, modelsUnder } from "./casualties.ts";
import type { Area } from "./events.ts";
import { distance, distanceTo, headingOf, offset, towards, type Point } from "./geometry.ts";
import { current, tell, updateStatus, type Log, type SquadRule } from "./log.ts";
import { testLosses, testPinning } from "./morale.ts";
import { checkMayFire, checkTurn, refuse, refuseIf } from "./refusals.ts";
import { rollerOf, rollTotal, toHitShooting, type Roller } from "./rolls.ts";
import type { Gun, Profile } from "./schema.ts";
import { baseRadiusOf, coverOf, gapBetween, modelsOf, radiusOf } from "./terrain.ts";
import { firstWall, isClear, shortOf, stopsBlasts } from "./walls.ts";
import { faceTowards, type Hit } from "./wounds.ts";

export const CLOSE_RANGE = 12;
const FLAME = { length: 8, radius: 1.25 } as const;
const BLAST_RADIUS = { blast: 1.5, largeBlast: 2.5 } as const;
const SCATTER_DIRECTIONS = 36;

/** All the shots of one gun in a volley. */
export interface Salvo {
  readonly gun: Gun;
  readonly profile: Profile;
  readonly shots: number;
  readonly rerolls: boolean;
}

interface Aim {
  readonly prefer?: string | undefined;
  /** One shot a model, and no blasts (B28). */
  readonly isOverwatch?: boolean;
  /** The GM has waived range and the limit on heavy weapons. */
  readonly isWaived?: boolean;
}

export function isBlast({ area }: Gun): boolean {
  return area === "blast" || area === "largeBlast";
}

function hasMoved(squad: Squad): boolean {
  return squad.status.turn.moved && !isGiant(squad);
}

function rangeOf(gun: Gun, squad: Squad): number {
  if (gun.area === "flame") return FLAME.length;
  return gun.type === "rapid" && hasMoved(squad) ? Math.min(gun.range, CLOSE_RANGE) : gun.range;
}

/** The flame starts at the squad's edge. If the two squads overlap, it starts at the target's near edge. */
export function flameAt(squad: Squad, target: Squad): Area {
  const clear = Math.max(0, distance(squad.at, target.at) - radiusOf(target));
  const from = towards(squad.at, target.at, Math.min(radiusOf(squad), clear));
  return { shape: "flame", from, at: towards(from, target.at, FLAME.length - FLAME.radius), radius: FLAME.radius };
}

function modelsInFlame({ deck }: Battle, squad: Squad, victim: Squad, { from, at, radius }: Area): number {
  const isTouched = (model: Point) => {
    const width = radius * Math.min(1, distance(from, model) / distance(from, at));
    return distanceTo({ a: from, b: at }, model) <= width + baseRadiusOf(victim);
  };
  return isClear(deck, squad.at, victim.at, stopsBlasts) ? modelsOf(victim).filter(isTouched).length : 0;
}

function checkGun(battle: Battle, squad: Squad, target: Squad, gun: Gun, aim: Aim): Refusal[] {
  const [gap, reach] = [gapBetween(squad, target), rangeOf(gun, squad)];
  if (aim.isOverwatch && isBlast(gun)) return refuse("noGun");
  const burnsFriend = (other: Squad) =>
    other.side === squad.side && other.id !== squad.id && modelsInFlame(battle, squad, other, flameAt(squad, target));
  if (gun.area === "flame" && gap <= reach && bodiesIn(battle).some(burnsFriend)) return refuse("friendsInFlames");
  if (aim.isWaived) return [];
  if (gun.type === "heavy" && hasMoved(squad)) return refuse("heavyMoved");
  return refuseIf(gap > reach, "outOfRange", { distance: tenths(gap), range: reach });
}

/** A walker loses its strongest guns first, as its attacker would choose. */
export function workingGuns({ guns, status }: Squad): readonly Gun[] {
  if (status.weaponsLost === 0) return guns;
  const lost = guns.toSorted((one, other) => other.strength - one.strength).slice(0, status.weaponsLost);
  return guns.filter((gun) => !lost.includes(gun));
}

/** What each model fires, and why the other guns cannot. */
export function volleyOf(battle: Battle, squad: Squad, target: Squad, aim: Aim = {}) {
  const objections: Refusal[] = [];
  const isSure = squad.status.turn.inspired || (squad.duties.marksmen && hasStratagem(battle, squad.side, "marksmen"));
  const most = aim.isOverwatch ? 1 : isArmoured(squad) ? Infinity : squad.kind === "monster" ? 2 : 1;
  const salvos = survivorsOf(squad).flatMap((profile): Salvo[] => {
    const usable = workingGuns(squad).filter((gun) => {
      if (gun.carrier !== profile.id) return false;
      const refusals = checkGun(battle, squad, target, gun, aim);
      objections.push(...refusals);
      return refusals.length === 0;
    });
    usable.sort((one, other) => Number(other.id === aim.prefer) - Number(one.id === aim.prefer));
    return usable.slice(0, most).map((gun) => {
      const rapid = gapBetween(squad, target) <= CLOSE_RANGE ? 2 : 1;
      const each = aim.isOverwatch || gun.type === "pistol" ? 1 : gun.type === "rapid" ? rapid : gun.shots;
      return { gun, profile, shots: each * livingOf(profile), rerolls: gun.twinLinked || isSure };
    });
  });
  return { salvos, objections };
}

/** No die is rerolled twice: a full reroll replaces that of a high skill. */
export function rollShot({ gun, profile, rerolls }: Salvo, roller: Roller): "hit" | "miss" | "overheat" {
  const { need, reroll } = toHitShooting(profile.ballisticSkill);
  const second = rerolls ? need : reroll;
  const first = roller.test("hit", need);
  if (first >= need) return "hit";
  const last = second === null ? first : roller.test("hit", second);
  if (second !== null && last >= second) return "hit";
  return gun.getsHot && last === 1 ? "overheat" : "miss";
}

export function hitOf(battle: Battle, squad: Squad, victim: Squad, gun: Gun): Hit {
  const isMelting = gun.melta && gapBetween(squad, victim) <= gun.range / 2;
  return {
    strength: gun.strength,
    piercing: gun.piercing,
    rending: gun.rending,
    face: faceTowards(victim, squad.at),
    ...(gun.area !== "flame" && { cover: coverOf(battle, victim, squad.at) }),
    ...(isMelting ? { breach: "two" } : gun.ordnance && { breach: "better" }),
  };
}

interface Drift {
  readonly degrees: number;
  readonly inches: number;
}

/** Two faces in six are a hit. Otherwise the marker drifts 2D6 less the firer's skill. */
export function rollDrift({ profile, rerolls }: Salvo, roller: Roller): Drift {
  const isOnTarget = () => roller.test("scatter", 5) >= 5;
  if (isOnTarget() || (rerolls && isOnTarget())) return { degrees: 0, inches: 0 };
  const inches = Math.max(0, rollTotal(roller, "distance", 2) - profile.ballisticSkill);
  const direction = inches === 0 ? 0 : roller.roll("scatter", SCATTER_DIRECTIONS);
  return { inches, degrees: (direction * 360) / SCATTER_DIRECTIONS };
}

/** Where a blast ends up. It stops at the first wall, on the side that it came from (B11, B12). */
export function landingOf({ deck }: Battle, from: Point, gun: Gun, { degrees, inches }: Drift) {
  const to = offset(from, degrees, inches);
  const impact = inches > 0 ? firstWall(deck, from, to, stopsBlasts) : undefined;
  const at = impact ? shortOf(from, to, impact.share, impact.wall, 0.01) : to;
  const radius = BLAST_RADIUS[gun.area === "largeBlast" ? "largeBlast" : "blast"];
  return { isLost: impact !== undefined, area: { shape: "blast", from, at, radius } satisfies Area };
}

/** What bursts in a wall on each face of the die. */
export function conduitAt(area: Area, face: number) {
  if (face === 1) return undefined;
  const isGas = face === 6;
  const burst = { ...area, radius: isGas ? 6 : 2 };
  const hitsOn = (battle: Battle, victim: Squad) => burstOn(battle, victim, burst, isGas ? 5 : 3, !isGas);
  return { isGas, area: burst, hitsOn };
}

/** The hits of a flame or a blast on one squad. Armour that is not under a blast's centre takes half its strength. */
export function hitsUnder(battle: Battle, squad: Squad, victim: Squad, gun: Gun, area: Area): Hit[] {
  const isFlame = area.shape === "flame";
  if (isFlame && victim.side === squad.side) return [];
  const count = isFlame
    ? modelsInFlame(battle, squad, victim, area)
    : modelsUnder(battle, victim, area.at, area.radius);
  if (count === 0) return [];
  const hit = hitOf(battle, squad, victim, gun);
  const isGrazed = !isFlame && isArmoured(victim) && distance(area.at, victim.at) > radiusOf(victim);
  return range(1, count).map(() => (isGrazed ? { ...hit, strength: Math.max(1, Math.floor(hit.strength / 2)) } : hit));
}

/** Adds hits to each squad. A volley's hits are all counted before any casualty is removed. */
type AddHits = (hitsOn: (victim: Squad) => readonly Hit[]) => void;

function fireBlast(log: Log, battle: Battle, squad: Squad, target: Squad, salvo: Salvo, addHits: AddHits): void {
  const roller = rollerOf(log.dice);
  const drift = rollDrift(salvo, roller);
  const { area, isLost } = landingOf(battle, target.at, salvo.gun, drift);
  const told = { squad: squad.id, part: salvo.gun.id, count: drift.inches };
  if (!isLost) {
    tell(log, { ...told, type: drift.inches > 0 ? "blastScattered" : "blastHit", area, throws: roller.throws() });
    return addHits((victim) => hitsUnder(battle, squad, victim, salvo.gun, area));
  }
  const conduit = conduitAt(area, roller.roll("conduit"));
  tell(log, { ...told, type: "blastLost", area: { ...area, radius: 0 }, throws: roller.throws() });
  if (!conduit) return;
  tell(log, { type: conduit.isGas ? "gasMain" : "conduit", area: conduit.area });
  const rubble = [...log.state.deck.rubble, { ...area.at, radius: conduit.area.radius }];
  record(log, { type: "deckChanged", deck: { rubble } });
  addHits((victim) => conduit.hitsOn(battle, victim));
}

/** Gives the number of guns that overheated. */
function fireSalvo(log: Log, battle: Battle, squad: Squad, target: Squad, salvo: Salvo, addHits: AddHits): number {
  const { gun, profile, shots } = salvo;
  const told = { squad: squad.id, part: gun.id };
  if (isBlast(gun)) range(1, shots).forEach(() => fireBlast(log, battle, squad, target, salvo, addHits));
  if (gun.area === "flame") {
    const area = flameAt(squad, target);
    tell(log, { ...told, type: "flame", area });
    addHits((victim) => range(1, shots).flatMap(() => hitsUnder(battle, squad, victim, gun, area)));
  }
  if (gun.area !== "none") return 0;
  const roller = rollerOf(log.dice);
  const results = range(1, shots).map(() => rollShot(salvo, roller));
  const hit = hitOf(battle, squad, target, gun);
  const hits = results.filter((result) => result === "hit").map(() => hit);
  const { need } = toHitShooting(profile.ballisticSkill);
  tell(log, { ...told, type: "shots", count: shots, need, throws: roller.throws() });
  addHits((victim) => (victim.id === target.id ? hits : []));
  return results.filter((result) => result === "overheat").length;
}

/** A whole volley, from the rolls to hit to the alarm and the falling back. */
export function fire(log: Log, squad: Squad, target: Squad, salvos: readonly Salvo[]): void {
  const battle = log.state;
  const struck = new Map(bodiesIn(battle).map((victim): [Squad, Hit[]] => [victim, []]));
  const addHits: AddHits = (hitsOn) => struck.forEach((hits, victim) => hits.push(...hitsOn(victim)));
  const overheats = salvos.reduce((sum, salvo) => sum + fireSalvo(log, battle, squad, target, salvo, addHits), 0);
  const pins = salvos.some(({ gun }) => gun.pinning || gun.barrage);
  const wounded = [...struck].filter(([victim, hits]) => inflict(log, victim, hits, squad) > 0);
  if (overheats > 0) {
    tell(log, { type: "overheated", squad: squad.id, count: overheats });
    inflict(log, squad, Array<Hit>(overheats).fill({ strength: 0, piercing: 0 }));
  }
  afterAttack(log, battle, squad, target);
  if (pins) for (const [victim] of wounded) testPinning(log, current(log, victim));
  testLosses(log);
}

/** Whether a volley costs the squad its assault. */
export function firesHeavily(squad: Squad, salvos: readonly Salvo[]): boolean {
  return !isGiant(squad) && salvos.some(({ gun }) => gun.type === "rapid" || gun.type === "heavy");
}

export const shoot: SquadRule<"shoot"> = {
  check(battle, squad, command) {
    const target = enemyNamed(battle, squad, command.target);
    if (!target) return refuse("noTarget");
    const { salvos, objections } = volleyOf(battle, squad, target);
    // One reason for the whole squad, and if possible one that the GM can override.
    const reason = objections.find(({ limit }) => limit) ?? objections[0];
    const objection = reason ? [reason] : refuse("noGun");
    return [
      ...checkTurn(battle, squad, "shooting"),
      ...checkMayFire(battle, squad),
      // Barrage weapons too must fire directly.
      ...refuseIf(!isClear(battle.deck, squad.at, target.at), "noSight"),
      ...refuseIf(opponentsOf(battle, target).length > 0, "targetEngaged"),
      ...(salvos.length > 0 ? [] : objection),
    ];
  },
  resolve(log, squad, { target: id, prefer }) {
    const target = current(log, { id });
    const lawful = volleyOf(log.state, squad, target, { prefer }).salvos;
    const salvos = lawful.length > 0 ? lawful : volleyOf(log.state, squad, target, { prefer, isWaived: true }).salvos;
    const heading = headingOf(squad.at, target.at);
    updateStatus(log, squad, {
      heading,
      turn: { fired: true, firedHeavily: firesHeavily(squad, salvos), firedAt: id },
    });
    tell(log, { type: "volley", squad: squad.id, other: id });
    fire(log, current(log, squad), target, salvos);
  },
};
