import { least } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { assassinationTargetIn, sizeOf, type Battle, type Squad } from "./battle.ts";
import { restore } from "./casualties.ts";
import { moveTo } from "./course.ts";
import { cornerSpotsOf, cornersOf, endOf, extractionOf, floorOf, isAboard, isHull, marksOf } from "./deck.ts";
import { spotAboard, type Deck } from "./deck.ts";
import { between, contains, distance, inset, middleOf, nearestIn, type Box, type Point } from "./geometry.ts";
import { tell, updateMission, updateStatus, type Log, type Rule, type SquadRule } from "./log.ts";
import { progressSchema } from "./mission.ts";
import { problemsIn } from "./problems.ts";
import { checkPresent, refuseIf } from "./refusals.ts";
import { backEdgeOf, bringOn, EDGE_ROOM, enterByEdge, reservesOf, spotNear } from "./reserves.ts";
import { playsSide } from "./secrecy.ts";
import { bySide, SIDES, type Side } from "./vocabulary.ts";
import { withHoleClosed } from "./walls.ts";

/** Where the target of an assassination starts. */
export function commandPostOf(deck: Deck): Point {
  const rooms = marksOf(deck, "room");
  const room = rooms.find(({ room }) => room === "control") ?? rooms.at(-1);
  return room ? middleOf(room) : spotAboard(deck, middleOf(floorOf(deck)));
}

/** A hole in the outer hull is a way in for the attacker. */
function breachedRooms(deck: Deck): Box[] {
  const holes = deck.openings.filter((hole) => isHull(deck, hole)).map(({ a, b }) => between(a, b, 0.5));
  return marksOf(deck, "room").filter((room) => holes.some((hole) => contains(room, hole)));
}

/** Where a squad may be dragged before the start. There is none for a squad that the mission places. */
export function zonesOf(battle: Battle, squad: Squad): Box[] {
  const { deck, mission } = battle;
  if (squad.side === "attacker") {
    const usual = { boarding: [endOf(deck, "attacker")], raid: [extractionOf(deck)], infiltration: cornersOf(deck) };
    return [...usual[mission.type], ...breachedRooms(deck)];
  }
  if (mission.type === "boarding") return [endOf(deck, "defender")];
  return squad.id === assassinationTargetIn(battle)?.id ? marksOf(deck, "room") : [];
}

export function checkDeployment(battle: Battle, squad: Squad, to: Point): Refusal[] {
  return [
    ...checkPresent(squad),
    ...refuseIf(!isAboard(battle.deck, to), "offDeck"),
    ...refuseIf(!zonesOf(battle, squad).some((zone) => contains(zone, to)), "outsideZone"),
  ];
}

/** The scout, the patrol, or the first defender of a raid. */
function vanguardOf(battle: Battle, side: Side): Squad | undefined {
  const waiting = reservesOf(battle, side);
  return waiting.find(({ duties }) => duties.vanguard) ?? waiting.find(({ role }) => role === "troops") ?? waiting[0];
}

export function nearestCorner(deck: Deck, point: Point): Point {
  return least(cornerSpotsOf(deck), (corner) => distance(corner, point)) ?? point;
}

function nearestEntry(deck: Deck, point: Point): Point {
  return least<Point>(marksOf(deck, "entry"), (entry) => distance(entry, point)) ?? nearestCorner(deck, point);
}

function deployInfiltration(log: Log): void {
  const { deck, mission } = log.state;
  const goals = { sabotage: marksOf(deck, "generator")[0], recovery: mission.artefact, assassination: undefined };
  const goal = goals[mission.objective] ?? commandPostOf(deck);
  const [scout, patrol] = SIDES.map((side) => vanguardOf(log.state, side));
  if (scout) bringOn(log, scout, nearestCorner(deck, { x: deck.width - goal.x, y: deck.height - goal.y }));
  if (!patrol) return;
  const [waypoint] = marksOf(deck, "waypoint");
  const start = waypoint ?? nearestEntry(deck, goal);
  bringOn(log, patrol, spotNear(log.state, patrol, start), nearestEntry(deck, start));
  if (waypoint) updateMission(log, { patrol: { squad: patrol.id, next: 1 } });
}

function deployBoarding(log: Log): void {
  for (const squad of SIDES.flatMap((side) => reservesOf(log.state, side))) {
    if (squad.side === "defender" && squad.duties.held && squad.id !== assassinationTargetIn(log.state)?.id) continue;
    const zone = endOf(log.state.deck, squad.side);
    bringOn(log, squad, spotNear(log.state, squad, middleOf(zone), zone), backEdgeOf(log.state, squad.side));
  }
}

function deployRaid(log: Log): void {
  const { deck } = log.state;
  const zone = extractionOf(deck);
  const exit = nearestIn(inset(zone, EDGE_ROOM), nearestCorner(deck, middleOf(zone)));
  for (const squad of reservesOf(log.state, "attacker")) {
    bringOn(log, squad, spotNear(log.state, squad, middleOf(zone), zone), exit);
  }
  const first = vanguardOf(log.state, "defender");
  if (first) enterByEdge(log, first);
}

const DEPLOYMENTS = { infiltration: deployInfiltration, boarding: deployBoarding, raid: deployRaid };

/** Places both forces as the mission asks. The players may then drag their squads within their zones. */
export const deploy: Rule<"deploy"> = {
  givenBy: "gm",
  check: (battle) => [...refuseIf(battle.mission.stage !== "setup", "alreadyBegun"), ...problemsIn(battle)],
  resolve(log) {
    const { deck, mission, squads } = log.state;
    const { x, y } = marksOf(deck, "artefact")[0] ?? spotAboard(deck, middleOf(floorOf(deck)));
    const roster = bySide((side) => squads.filter((squad) => squad.side === side).map(({ id }) => id));
    const openDoors = deck.walls.filter(({ door }) => door === "open").map(({ id }) => id);
    updateMission(log, { ...progressSchema.parse({}), stage: "deployment", artefact: { x, y }, roster, openDoors });
    tell(log, { type: "deployed", word: mission.type });
    for (const squad of squads) {
      restore(log, squad);
      updateStatus(log, squad, { place: "reserve" });
    }
    // The target starts on deck, since in reserve it could not be reached before the alarm.
    const target = mission.type === "boarding" ? undefined : assassinationTargetIn(log.state);
    if (target && sizeOf(target) > 0)
      bringOn(log, target, commandPostOf(deck), nearestEntry(deck, commandPostOf(deck)));
    DEPLOYMENTS[mission.type](log);
  },
};

export const setTerms: Rule<"setTerms"> = {
  givenBy: "gm",
  check({ mission }, { terms }) {
    const isAnother = terms.type !== mission.type || terms.objective !== mission.objective;
    return refuseIf(isAnother && mission.stage !== "setup", "alreadyBegun");
  },
  resolve: (log, { terms }) => updateMission(log, terms),
};

export const choose: Rule<"choose"> = {
  givenBy: playsSide,
  check: ({ mission }) => refuseIf(mission.stage !== "setup", "alreadyBegun"),
  resolve(log, { side, stratagems }) {
    updateMission(log, { stratagems: { ...log.state.mission.stratagems, [side]: stratagems } });
  },
};

export const mark: Rule<"mark"> = {
  givenBy: "gm",
  check: ({ deck }, command) => refuseIf(!isAboard(deck, middleOf(command.mark)), "offDeck"),
  resolve(log, { mark: added }) {
    const isUnique = added.kind === "artefact" || added.kind === "extraction";
    const kept = log.state.deck.marks.filter(({ id, kind }) => id !== added.id && !(isUnique && kind === added.kind));
    record(log, { type: "deckChanged", deck: { marks: [...kept, added] } });
    if (added.kind === "artefact") updateMission(log, { artefact: { x: added.x, y: added.y } });
    tell(log, { type: "marked", word: added.kind, secret: "gm" });
  },
};

export const unmark: Rule<"unmark"> = {
  givenBy: "gm",
  check: ({ deck }, { id }) => refuseIf(!deck.marks.some((each) => each.id === id), "noMark"),
  resolve(log, { id }) {
    const { marks } = log.state.deck;
    record(log, { type: "deckChanged", deck: { marks: marks.filter((each) => each.id !== id) } });
    for (const { kind } of marks.filter((each) => each.id === id))
      tell(log, { type: "unmarked", word: kind, secret: "gm" });
  },
};

export const setLamp: Rule<"setLamp"> = {
  givenBy: "gm",
  check: ({ deck }, { at }) => refuseIf(!isAboard(deck, at), "offDeck"),
  resolve(log, { id, at, grade }) {
    const others = log.state.deck.lamps.filter((lamp) => lamp.id !== id);
    record(log, { type: "deckChanged", deck: { lamps: grade > 0 ? [...others, { id, ...at, grade }] : others } });
    tell(log, { type: grade > 0 ? "marked" : "unmarked", word: "lamp", secret: "gm" });
  },
};

/** A squad that the GM adds to a deployed force joins its roster. */
function enrol(log: Log, { id, side }: Squad): void {
  const { roster } = log.state.mission;
  const deployed = SIDES.flatMap((each) => roster[each]);
  if (deployed.length === 0 || roster[side].includes(id)) return;
  const others = (each: Side) => roster[each].filter((member) => member !== id);
  updateMission(log, { roster: bySide((each) => (each === side ? [...others(each), id] : others(each))) });
}

/** The GM puts a squad anywhere: no distance, wall or sensor counts. One in reserve comes on. */
export const place: SquadRule<"place"> = {
  check: (_battle, squad) => (squad.status.place === "gone" ? checkPresent(squad) : []),
  resolve(log, squad, { to }) {
    if (squad.status.place === "reserve" && isAboard(log.state.deck, to)) bringOn(log, squad, to);
    else moveTo(log, squad, to);
    enrol(log, squad);
    tell(log, { type: "placed", squad: squad.id });
  },
};

function restoreDoors(log: Log): void {
  const { deck, mission } = log.state;
  for (const wall of deck.walls) {
    const door = mission.openDoors.includes(wall.id) ? "open" : "shut";
    if (wall.door === door || wall.door === "none" || wall.door === "locked") continue;
    record(log, { type: "wallReplaced", wall: wall.id, pieces: [{ ...wall, door }] });
  }
}

/** No squad can open the hull, so a hole in it was there before the mission, and stays. */
function repairDeck(log: Log): void {
  const { deck } = log.state;
  const holes = deck.openings.filter((hole) => !isHull(deck, hole));
  const whole = holes.reduceRight(withHoleClosed, deck.walls);
  for (const { id } of deck.walls.filter((wall) => !whole.includes(wall))) {
    record(log, { type: "wallReplaced", wall: id, pieces: [] });
  }
  // A host tells a new wall by its new id.
  for (const wall of whole.filter((each) => !deck.walls.includes(each))) {
    record(log, { type: "wallReplaced", wall: wall.id, pieces: [{ ...wall, id: `${wall.id}/whole` }] });
  }
  const openings = deck.openings.filter((hole) => !holes.includes(hole));
  record(log, { type: "deckChanged", deck: { openings, rubble: [] } });
}

/** Back to the setup, with whole squads, and the deck as it was before the mission. */
export const reset: Rule<"reset"> = {
  givenBy: "gm",
  check: () => [],
  resolve(log) {
    for (const squad of log.state.squads) restore(log, squad);
    if (log.state.mission.stage !== "setup") {
      restoreDoors(log);
      repairDeck(log);
    }
    updateMission(log, progressSchema.parse({}));
    tell(log, { type: "reset" });
  },
};
