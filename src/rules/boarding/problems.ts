import type { Refusal } from "../core/protocol.ts";
import { meleeStrengthOf } from "./attacks.ts";
import { fullSizeOf, isGiant, pointsOf, sumOver, type Battle, type Squad } from "./battle.ts";
import { floorOf, lightPointsOf, lightRangeOf, marksOf } from "./deck.ts";
import { contains, distanceTo, edgesOf } from "./geometry.ts";
import { usesDetection } from "./mission.ts";
import { problemIf, type Problem } from "./problem-codes.ts";
import { squadProblems } from "./squad-problems.ts";
import { CONTACT, SIDES, type Side, type Stratagem } from "./vocabulary.ts";

// A list or deck that breaks a limit is named with its reason, and the GM can play on (B31).

const POINTS_PER_STRATAGEM = 500;
const RECRUITS_PER_GROUP = 10;
/** The stratagems that each admit one squad. Only they can be taken twice. */
const UNLOCKS = ["elite", "heavy", "fast", "giant"] as const;

export function stratagemsAllowed({ mission }: Battle): number {
  return Math.floor(mission.points / POINTS_PER_STRATAGEM);
}

export function pointsOfSide({ squads }: Battle, side: Side): number {
  return sumOver(squads, (squad) => (squad.side === side && squad.person !== "character" ? pointsOf(squad) : 0));
}

/** The stratagem that a squad takes to field. A walker or monster needs only its own, whatever its role (B27). */
export function unlockFor(squad: Squad): Stratagem | undefined {
  return isGiant(squad) ? "giant" : UNLOCKS.find((stratagem) => stratagem === squad.role);
}

function canWreckGenerators(squad: Squad): boolean {
  const isStrong = squad.models.some((profile) => meleeStrengthOf(squad, profile) >= 6);
  return (
    squad.traits.krakGrenades || squad.traits.meltaBombs || isStrong || squad.guns.some((gun) => gun.strength >= 6)
  );
}

export function listProblems(battle: Battle, side: Side): Refusal[] {
  const { mission } = battle;
  const squads = battle.squads.filter((squad) => squad.side === side);
  if (squads.length === 0) return problemIf(true, "noSquads");
  const [chosen, allowed, points] = [mission.stratagems[side], stratagemsAllowed(battle), pointsOfSide(battle, side)];
  const times = (stratagem: Stratagem) => chosen.filter((each) => each === stratagem).length;
  /** Names each squad of a kind, beyond the most that a list may have. */
  const atMost = (most: number, problem: Problem, isOfKind: (squad: Squad) => boolean) =>
    squads
      .filter(isOfKind)
      .slice(most)
      .flatMap(({ name }) => problemIf(true, problem, { name }));
  const recruits = squads.filter(({ traits }) => traits.recruit).length;
  const mostRecruits = times("recruits") > 0 ? RECRUITS_PER_GROUP * allowed : 0;
  const isRepeated = (stratagem: Stratagem) => times(stratagem) > 1 && !UNLOCKS.some((each) => each === stratagem);
  const needsTarget = side === "defender" && mission.objective === "assassination";
  const isSaboteur = side === "attacker" && mission.objective === "sabotage";
  return [
    ...atMost(0, "emptySquad", (squad) => fullSizeOf(squad) === 0),
    ...problemIf(points > mission.points, "overPoints", { points, limit: mission.points }),
    ...problemIf(!squads.some(({ role, person }) => role === "hq" || (person && !needsTarget)), "noHq"),
    ...atMost(1 + Math.min(1, times("secondHq")), "secondHq", ({ role }) => role === "hq"),
    ...UNLOCKS.flatMap((unlock) => atMost(times(unlock), unlock, (squad) => unlockFor(squad) === unlock)),
    ...atMost(0, "vehicle", ({ kind }) => kind === "vehicle"),
    ...problemIf(chosen.length > allowed, "stratagems", { chosen: chosen.length, limit: allowed }),
    ...problemIf(chosen.some(isRepeated), "repeated"),
    ...problemIf(side === "attacker" && times("overwatch") > 0, "overwatch"),
    ...atMost(Math.min(1, times("marksmen")), "marksmen", ({ duties }) => duties.marksmen),
    ...problemIf(recruits > mostRecruits, "recruits", { chosen: recruits, limit: mostRecruits }),
    ...squads.flatMap(squadProblems),
    ...problemIf(isSaboteur && !squads.some(canWreckGenerators), "tooWeak"),
  ];
}

export function deckProblems({ deck, mission }: Battle): Refusal[] {
  const [rooms, entries] = [marksOf(deck, "room"), marksOf(deck, "entry")];
  const [points, generators] = [lightPointsOf(deck.lamps), marksOf(deck, "generator").length];
  const { min, max } = lightRangeOf(deck);
  const isLit = usesDetection(mission) && mission.lighting;
  const isInfiltration = mission.type === "infiltration";
  const special = new Set(rooms.map(({ room }) => room).filter((room) => room !== "plain")).size;
  const [zone] = marksOf(deck, "extraction");
  const isZoneLawful =
    !zone ||
    (Math.abs(Math.max(zone.width, zone.height) - 12) + Math.abs(Math.min(zone.width, zone.height) - 8) <= 1 &&
      edgesOf(zone).some(({ a }) => edgesOf(floorOf(deck)).some((edge) => distanceTo(edge, a) <= CONTACT)));
  return [
    ...problemIf(deck.walls.length === 0, "noWalls"),
    ...problemIf(isLit && points === 0, "noLights"),
    ...problemIf(isLit && points > 0 && (points < min || points > max), "lightPoints", { points, min, max }),
    ...problemIf(rooms.length < 4, "rooms", { chosen: rooms.length }),
    ...problemIf(special < 2, "specialRooms"),
    ...problemIf(isInfiltration && marksOf(deck, "sensor").length === 0, "noSensors"),
    ...problemIf(isInfiltration && entries.length !== 3, "entries", { chosen: entries.length }),
    ...entries.flatMap((entry, index) =>
      problemIf(isInfiltration && !rooms.some((room) => contains(room, entry)), "entryOutside", { number: index + 1 }),
    ),
    ...problemIf(isInfiltration && marksOf(deck, "waypoint").length < 2, "noRoute"),
    ...problemIf(mission.objective === "recovery" && marksOf(deck, "artefact").length === 0, "noArtefact"),
    ...problemIf(mission.objective === "sabotage" && generators % 2 === 0, "generators", { chosen: generators }),
    ...problemIf(mission.type === "raid" && !zone, "noExtraction"),
    ...problemIf(mission.type === "raid" && !isZoneLawful, "extractionSize"),
  ];
}

export function problemsIn(battle: Battle): Refusal[] {
  return [...deckProblems(battle), ...SIDES.flatMap((side) => listProblems(battle, side))];
}
