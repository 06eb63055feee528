import { refusalOf, type Refusal } from "../core/protocol.ts";
import { hasStratagem, isGiant, pointsOf, sumOver, type Battle, type Squad } from "./battle.ts";
import { meleeStrengthOf } from "./blows.ts";
import { floorOf } from "./course.ts";
import { lightPointsOf, marksOf } from "./deck.ts";
import { contains, distanceTo, sidesOf } from "./geometry.ts";
import { usesDetection } from "./mission.ts";
import type { BoardingRefusal } from "./refusals.ts";
import { CONTACT, SIDES, type Side, type Stratagem } from "./vocabulary.ts";

// A list or deck that breaks a limit is named with its reason, and the GM can play on (B31).

export const PROBLEMS = [
  ...["noSquads", "emptySquad", "overPoints", "noHq", "secondHq", "elite", "heavy", "fast", "giant", "vehicle"],
  ...["stratagems", "repeated", "overwatch", "marksmen", "recruits", "recruitSize", "tooWeak"],
  ...["noWalls", "noLights", "lightPoints", "rooms", "specialRooms", "noSensors", "entries", "entryOutside"],
  ...["noRoute", "noArtefact", "generators", "noExtraction", "extractionSize"],
] as const;

const POINTS_PER_STRATAGEM = 500;
const RECRUITS_PER_GROUP = 10;
const REPEATABLE: readonly Stratagem[] = ["elite", "heavy", "fast", "giant"];

function problemIf(holds: boolean, problem: (typeof PROBLEMS)[number], params?: Refusal["params"]): BoardingRefusal[] {
  return holds ? [refusalOf(`boarding.problem.${problem}`, "creation", params)] : [];
}

export function stratagemsAllowed({ mission }: Battle): number {
  return Math.floor(mission.points / POINTS_PER_STRATAGEM);
}

export function pointsOfSide({ squads }: Battle, side: Side): number {
  return squads.reduce((sum, squad) => sum + (squad.side === side ? pointsOf(squad) : 0), 0);
}

/** The stratagem that a squad takes to field. A walker or monster needs only its own, whatever its role (B27). */
function unlockFor(squad: Squad): Stratagem | undefined {
  return isGiant(squad) ? "giant" : REPEATABLE.find((stratagem) => stratagem === squad.role);
}

function canWreckGenerators(squad: Squad): boolean {
  const strengths = [
    ...squad.guns.map(({ strength }) => strength),
    ...squad.models.map((m) => meleeStrengthOf(squad, m)),
  ];
  return squad.traits.krakGrenades || squad.traits.meltaBombs || strengths.some((strength) => strength >= 6);
}

export function listProblems(battle: Battle, side: Side): BoardingRefusal[] {
  const { mission } = battle;
  const squads = battle.squads.filter((squad) => squad.side === side);
  if (squads.length === 0) return problemIf(true, "noSquads");
  const [chosen, allowed, points] = [mission.stratagems[side], stratagemsAllowed(battle), pointsOfSide(battle, side)];
  const times = (stratagem: Stratagem) => chosen.filter((each) => each === stratagem).length;
  const beyond = (among: readonly Squad[], most: number, problem: (typeof PROBLEMS)[number]) =>
    among.slice(most).flatMap(({ name }) => problemIf(true, problem, { name }));
  const where = (test: (squad: Squad) => boolean) => squads.filter(test);
  const sizeOf = ({ models }: Squad) => sumOver(models, ({ count }) => count);
  const [leaders, recruits] = [where(({ role }) => role === "hq"), where(({ traits }) => traits.recruit)];
  const mostRecruits = hasStratagem(battle, side, "recruits") ? RECRUITS_PER_GROUP * allowed : 0;
  const isSaboteur = side === "attacker" && mission.objective === "sabotage";
  return [
    ...beyond(
      where((squad) => sizeOf(squad) === 0),
      0,
      "emptySquad",
    ),
    ...problemIf(points > mission.points, "overPoints", { points, limit: mission.points }),
    ...problemIf(leaders.length === 0, "noHq"),
    ...beyond(leaders, 1 + Math.min(1, times("secondHq")), "secondHq"),
    ...(["elite", "heavy", "fast", "giant"] as const).flatMap((unlock) =>
      beyond(
        where((squad) => unlockFor(squad) === unlock),
        times(unlock),
        unlock,
      ),
    ),
    ...beyond(
      where(({ kind }) => kind === "vehicle"),
      0,
      "vehicle",
    ),
    ...problemIf(chosen.length > allowed, "stratagems", { chosen: chosen.length, limit: allowed }),
    ...problemIf(
      chosen.some((each) => !REPEATABLE.includes(each) && times(each) > 1),
      "repeated",
    ),
    ...problemIf(side === "attacker" && times("overwatch") > 0, "overwatch"),
    ...beyond(
      where(({ duties }) => duties.marksmen),
      Math.min(1, times("marksmen")),
      "marksmen",
    ),
    ...problemIf(recruits.length > mostRecruits, "recruits", { chosen: recruits.length, limit: mostRecruits }),
    ...beyond(
      recruits.filter((squad) => sizeOf(squad) > 1),
      0,
      "recruitSize",
    ),
    ...problemIf(isSaboteur && !squads.some(canWreckGenerators), "tooWeak"),
  ];
}

export function deckProblems({ deck, mission }: Battle): BoardingRefusal[] {
  const [rooms, entries] = [marksOf(deck, "room"), marksOf(deck, "entry")];
  const [points, generators] = [lightPointsOf(deck), marksOf(deck, "generator").length];
  const isLit = usesDetection(mission) && mission.lighting;
  const isInfiltration = mission.type === "infiltration";
  const special = new Set(rooms.map(({ room }) => room).filter((room) => room !== "plain")).size;
  const [zone] = marksOf(deck, "extraction");
  const isZoneLawful =
    !zone ||
    (Math.abs(Math.max(zone.width, zone.height) - 12) + Math.abs(Math.min(zone.width, zone.height) - 8) <= 1 &&
      sidesOf(zone).some(({ a }) => sidesOf(floorOf(deck)).some((edge) => distanceTo(edge, a) <= CONTACT)));
  return [
    ...problemIf(deck.walls.length === 0, "noWalls"),
    ...problemIf(isLit && points === 0, "noLights"),
    ...problemIf(isLit && points > 0 && (points < 15 || points > 25), "lightPoints", { points }),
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

export function problemsIn(battle: Battle): BoardingRefusal[] {
  return [...deckProblems(battle), ...SIDES.flatMap((side) => listProblems(battle, side))];
}
