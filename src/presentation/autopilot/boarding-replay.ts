import type { Frame, Replay } from "../../rules/autopilot/replay.ts";
import {
  fullSizeOf,
  isOnDeck,
  isSecret,
  sizeOf,
  squadIn,
  type Battle,
  type Squad,
} from "../../rules/boarding/battle.ts";
import { floorOf } from "../../rules/boarding/deck.ts";
import { isReport, type Event } from "../../rules/boarding/events.ts";
import type { Point } from "../../rules/boarding/geometry.ts";
import { isToldTo, knownTo, sidesOf } from "../../rules/boarding/secrecy.ts";
import { SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { boardingCues } from "../boarding/cues.ts";
import { deckView } from "../boarding/map.ts";
import { isLost, LOST, stateMarkers } from "../boarding/markers.ts";
import { narrateBoarding } from "../boarding/narrator.ts";
import { gaugeOf } from "../core/gauges.ts";
import { joined, say } from "../core/text.ts";
import type { Viewer } from "../core/viewer.ts";

// What the replay shows of a boarding mission. The picture's unit is the inch.

const OUTLINES = { attacker: "M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0", defender: "M-.42 -.42H.42V.42H-.42Z" };
const FIGURE_SIZE = 2;
const MARGIN = 1.5;
const GOAL_RADIUS = 1.2;

function goalsOf(battle: Battle, sides: readonly Side[]) {
  const { extraction, generators, artefact } = deckView({ battle, sides });
  const around = ({ x, y }: Point) => ({
    x: x - GOAL_RADIUS,
    y: y - GOAL_RADIUS,
    width: 2 * GOAL_RADIUS,
    height: 2 * GOAL_RADIUS,
  });
  return [
    ...extraction.map(({ x, y, width, height }) => ({ x, y, width, height })),
    ...generators.map((mark) => ({ ...around(mark), isSpent: mark.isWrecked })),
    ...(artefact ? [around(artefact)] : []),
  ];
}

/** The moves and shots of a step. The way that a squad came before it was found stays its secret. */
function tracesOf(before: Battle, after: Battle, events: readonly Event[], sides: readonly Side[]) {
  const followed = before.squads.filter(({ id }) => squadIn(after, id));
  const places = new Map(followed.filter(isOnDeck).map(({ id, at }) => [id, at]));
  const placeOf = (id: string) =>
    places.get(id) ?? squadIn(after, id)?.at ?? after.deck.marks.find((mark) => mark.id === id);
  return events.flatMap((event) => {
    if (event.type === "squadMoved") {
      const from = places.get(event.squad);
      if (from) places.set(event.squad, event.to);
      return from && before.mission.stage === "play" ? { kind: "wake", from, to: event.to } : [];
    }
    if ((event.type !== "volley" && event.type !== "overwatch") || !isToldTo(event, sides)) return [];
    const [from, to] = [placeOf(event.squad), placeOf(event.other)];
    return from && to ? { kind: "hit", from, to } : [];
  });
}

/** The round that a step has reached by its first deed, if it opens with phases in which nothing was done. */
function roundOf(events: readonly Event[]): number | undefined {
  const deed = events.findIndex((event) => isReport(event) && event.type !== "phase");
  return events.slice(0, Math.max(deed, 0)).findLast((event) => event.type === "phase")?.count;
}

function figureOf(squad: Squad, number: number) {
  const { id, name, side, at } = squad;
  const states = isLost(squad) ? [LOST] : stateMarkers(squad).map(({ label }) => label);
  return {
    ...{ id, name, side, number, ...at, heading: 0, size: FIGURE_SIZE, outline: OUTLINES[side] },
    isWreck: isLost(squad),
    state: joined([say(`boarding.side.${side}`), ...states], " · "),
    gauges: [gaugeOf("hull", sizeOf(squad), fullSizeOf(squad), say("boarding.sheet.models"))],
  };
}

/** Describes each step for a GM. One who plays a side is shown only what it knew, until the mission is over. */
export function missionStage({ recording, frames }: Replay<Battle, Event>, gm: Viewer) {
  const sides = recording.end.mission.stage === "over" ? SIDES : sidesOf(recording.end, gm);
  const gmSide = (sides.length === 1 && sides[0]) || "neutral";
  const known = frames.map(({ state }) => knownTo(state, ...sides));
  const met = [...new Set(known.flatMap(({ squads }) => squads.map(({ id }) => id)))];
  const { x, y, width, height } = floorOf(recording.start.deck);
  const bounds = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  return ({ state, events }: Frame<Battle, Event>, step: number) => {
    const [earlier, battle = state] = [frames[step - 1]?.state ?? state, known[step]];
    const wasHidden = (id: string) => earlier.squads.some((squad) => squad.id === id && isSecret(squad));
    const card = { events, subjects: recording.cast.map((member) => ({ ...member, hidden: wasHidden(member.id) })) };
    const { deck } = battle;
    return {
      round: roundOf(events) ?? (earlier.mission.round || state.mission.round),
      deck,
      map: {
        bounds,
        traces: tracesOf(known[step - 1] ?? battle, battle, events, sides),
        doors: deck.walls.filter(({ door }) => door === "shut" || door === "locked"),
        goals: goalsOf(battle, sides),
      },
      roster: battle.squads.map((squad) => figureOf(squad, met.indexOf(squad.id) + 1)),
      absent: battle.squads.filter(({ status }) => status.place === "reserve").map(({ id }) => id),
      lines: narrateBoarding(card, { isGm: true, sides }),
      cues: boardingCues(
        card,
        { ...gm, sees: (id) => !squadIn(state, id) || !!squadIn(battle, id) },
        {
          battle: { ...state, mission: { ...state.mission, gmSide } },
          startOf: (id) => squadIn(earlier, id)?.at,
          squaresPerInch: 1,
        },
      ),
    };
  };
}
