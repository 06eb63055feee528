import { Refused } from "../../documents/refusals.ts";
import { text } from "../../documents/text.ts";
import { linesOf, type Narrator } from "../../presentation/core/cards.ts";
import { cuesOf, type Cuer } from "../../presentation/core/cues.ts";
import { gaugeOf } from "../../presentation/core/gauges.ts";
import { altitudeText } from "../../presentation/core/text.ts";
import { massCuer } from "../../presentation/mass/cues.ts";
import { massNarrator } from "../../presentation/mass/narrator.ts";
import { poseAt, shipCuer } from "../../presentation/ship/cues.ts";
import { poolGauge } from "../../presentation/ship/words.ts";
import { massTrack, replayOf, shipTrack } from "../../rules/autopilot/replay.ts";
import type { Frame, Heading, Replay, Track } from "../../rules/autopilot/replay.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { fightersIn, isBroken, statusOf, survivorsOf, type Battle } from "../../rules/mass/battle.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Event } from "../../rules/ship/events.ts";
import { centreOf, DEGREES_PER_FACING } from "../../rules/ship/geometry.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { isOffMap } from "../../rules/ship/standing.ts";
import { crewWorld } from "../crew/rolling.ts";
import { presented } from "../forms/controls.ts";
import { narrateShips } from "../ship/narrator.ts";
import { deckReplayView } from "./replay-deck.ts";
import type { Figure } from "./replay-picture.ts";
import { layersOf, zonesOf, type Scenery } from "./replay-scenery.ts";
import { replayViewer } from "./replay-viewer.ts";

// What the replay window shows at each step of a recording.

type ShipFrame = Frame<readonly Ship[], Event>;

/** The squares of sky left around the fight. */
const MARGIN = 3;
/** How far terrain is drawn past that, for a window that is wider or taller than the fight. */
const SURROUNDINGS = 20;

const OUTLINES = { ship: "M0 -.6L.45 .5L0 .25L-.45 .5Z", troops: "M-.5 .3V-.2L0 -.42L.5 -.2V.3Z" };

/** A mass battle has no map, so its sides are drawn up face to face. Lengths are in squares. */
const FIELD = { gap: 7, spacing: 1.8, perRank: 5 };

const isAbsent = ({ turn }: Ship) => isOffMap(turn.standing);

/** The part of the map that the fight and its zones ever cover, so that the view holds still. */
function boundsOf(frames: readonly ShipFrame[], zones: Scenery["zones"]) {
  const ships = frames.flatMap(({ state }) => state.filter((ship) => ship.turn.standing !== "waiting"));
  const places = [...ships.map(({ placement }) => placement), ...zones];
  const least = (values: number[]) => values.reduce((one, other) => Math.min(one, other), values[0] ?? 0) - MARGIN;
  const [x, y] = [least(places.map((at) => at.x)), least(places.map((at) => at.y))];
  const [right, bottom] = [-least(places.map((at) => -at.x - at.width)), -least(places.map((at) => -at.y - at.height))];
  return { x, y, width: right - x, height: bottom - y };
}

/** Follows the step's events, since a ship can fire between two manoeuvres. */
function tracesOf(before: readonly Ship[], events: readonly Event[]) {
  const places = new Map(before.map(({ id, placement }) => [id, placement]));
  return events.flatMap((event) => {
    const from = places.get(event.ship);
    const to = event.type === "fired" ? places.get(event.target) : "to" in event ? event.to : undefined;
    if (!from || !to) return [];
    if (event.type !== "fired") places.set(event.ship, to);
    if (event.type === "arrived") return [];
    const kind = event.type !== "fired" ? "wake" : event.hit ? "hit" : "miss";
    return { kind, from: centreOf(from), to: centreOf(to) };
  });
}

function memberOf({ cast }: Heading, id: string) {
  const { name = "?", side = "" } = cast.find((member) => member.id === id) ?? {};
  return { name, side };
}

function shipView(recording: Heading, ship: Ship, index: number) {
  const { placement } = ship;
  const pools = ship.squadron ? (["craft"] as const) : (["shield", "armour", "hull"] as const);
  const altitude = placement.altitude === 0 ? [] : [`${text("helm.altitude")} ${altitudeText(placement.altitude)}`];
  const { standing } = ship.turn;
  const course = [text(`speedName.${ship.speed}`), ...altitude];
  const state = [...(standing === "fighting" ? [] : [text(`standing.${standing}`)]), ...(isAbsent(ship) ? [] : course)];
  return {
    id: ship.id,
    ...centreOf(placement),
    ...memberOf(recording, ship.id),
    number: index + 1,
    isWreck: isWreck(ship),
    state: isWreck(ship) ? text("autopilot.replay.wreck") : state.join(" · "),
    heading: DEGREES_PER_FACING * placement.facing,
    size: placement.width,
    outline: OUTLINES.ship,
    ...presented({ gauges: pools.map((pool) => poolGauge(pool, ship[pool].value, ship[pool].max)) }),
  };
}

function cuerAmong(ships: readonly Ship[]): Cuer {
  const shipOf = (id: string) => ships.find((ship) => ship.id === id);
  return shipCuer(
    (id, weapon) => shipOf(id)?.weapons.find((each) => each.id === weapon),
    (id) => {
      const ship = shipOf(id);
      return ship && poseAt(ship.placement);
    },
  );
}

function shipStage({ recording, frames }: Replay<readonly Ship[], Event>) {
  const [zones, layers] = [zonesOf(recording), layersOf(recording, frames)];
  const bounds = boundsOf(frames, zones);
  const reach = (end: number) => Math.max(0, end) + SURROUNDINGS;
  const size = { width: reach(bounds.x + bounds.width), height: reach(bounds.y + bounds.height) };
  const actors = new Set(frames.flatMap(({ events }) => events.map(({ ship }) => ship)));
  const absent = [...actors].filter((id) => !recording.start.some((ship) => ship.id === id));
  const note = (kind: "absent" | "amended", id: string) =>
    text(`autopilot.replay.${kind}`, { ship: memberOf(recording, id).name });
  const eventsUpTo = (step: number) => frames.slice(0, step + 1).flatMap(({ events }) => events);
  return ({ state, events, amended = [] }: ShipFrame, step: number) => ({
    round: eventsUpTo(step).findLast((event) => event.type === "turnStarted")?.round ?? 1,
    map: { bounds, traces: tracesOf(frames[step - 1]?.state ?? state, events) },
    roster: state.map((ship, index) => shipView(recording, ship, index)),
    scenery: { size, zones, layers: layers[step] ?? [], absent: state.filter(isAbsent).map(({ id }) => id) },
    cuer: cuerAmong(state),
    notes: [
      ...(step === 0 ? absent : []).map((id) => note("absent", id)),
      ...amended.map(({ id }) => note("amended", id)),
    ],
  });
}

/** Where each unit that ever takes part stands, and the field that holds them all. */
function fieldOf(frames: readonly { readonly state: Battle }[]) {
  const { gap, spacing, perRank } = FIELD;
  const units = [...new Map(frames.flatMap(({ state }) => fightersIn(state)).map((unit) => [unit.id, unit])).values()];
  const poses = new Map(
    units.map((unit) => {
      const friends = units.filter(({ side }) => side === unit.side);
      const [place, way] = [friends.indexOf(unit), unit.side === "blue" ? -1 : 1];
      const x = way * (gap / 2 + spacing * Math.floor(place / perRank));
      const y = spacing * ((place % perRank) - (Math.min(friends.length, perRank) - 1) / 2);
      return [unit.id, { x, y, heading: -90 * way }];
    }),
  );
  const reach = (axis: "x" | "y") => Math.max(0, ...[...poses.values()].map((pose) => Math.abs(pose[axis]))) + MARGIN;
  return { poses, bounds: { x: -reach("x"), y: -reach("y"), width: 2 * reach("x"), height: 2 * reach("y") } };
}

function massStage({ recording, frames }: Replay<Battle, object>) {
  const { poses, bounds } = fieldOf(frames);
  return ({ state }: { readonly state: Battle }) => ({
    round: state.turn,
    notes: [],
    map: { bounds },
    roster: fightersIn(state).map((unit, index) => ({
      id: unit.id,
      ...(poses.get(unit.id) ?? { x: 0, y: 0, heading: 0 }),
      size: 1,
      outline: OUTLINES[unit.vessel ? "ship" : "troops"],
      isWreck: isBroken(unit),
      number: index + 1,
      name: memberOf(recording, unit.id).name,
      side: unit.side,
      state: `${text(`mass.side.${unit.side}`)} · ${text(`autopilot.replay.status.${statusOf(state, unit.id)}`)}`,
      gauges: unit.vessel ? [] : [gaugeOf("hull", survivorsOf(unit), unit.size, text("autopilot.replay.troops"))],
    })),
    cuer: massCuer(shipCuer(() => undefined)),
  });
}

/** Describes each step of a replay of one rule set. */
type Stage<State, Event> = (
  replay: Replay<State, Event>,
) => (
  frame: Frame<State, Event>,
  step: number,
) => { round: number; roster: readonly Figure[]; cuer: Cuer; scenery?: Scenery };

function viewOn<State, Event extends object>(
  track: Track<State, Event>,
  stage: Stage<State, Event>,
  narrate: Narrator,
  given: unknown,
) {
  const replay = replayOf(track, given);
  if ("code" in replay) throw new Refused(replay);
  const { recording, frames } = replay;
  const subjects = recording.cast.map((member) => ({ ...member, hidden: false }));
  const describeStep = stage(replay);
  const steps = frames.map((frame, step) => {
    try {
      const [card, viewer] = [{ events: frame.events, subjects }, replayViewer()];
      const { cuer, ...described } = describeStep(frame, step);
      const lines = linesOf(card, viewer, narrate).filter((line) => line.text);
      return { ...described, ...presented({ lines }), cues: cuesOf(card, viewer, cuer) };
    } catch {
      // The rules need only a part of each event, so a damaged one may show only when it is told.
      throw new Refused({ code: "replayStep", params: { step } });
    }
  });
  return { recording, steps };
}

/** Throws a refusal that says what is wrong with a bad recording. */
export function replayViewOf(given: unknown) {
  if (isRecord(given) && given.replay === "boarding") return deckReplayView(given);
  return isRecord(given) && given.replay === "mass"
    ? viewOn(massTrack, massStage, massNarrator(narrateShips, crewWorld()), given)
    : viewOn(shipTrack, shipStage, narrateShips, given);
}

export type ReplayView = ReturnType<typeof replayViewOf>;
