import { cardSchema } from "../../documents/referee/cards.ts";
import { altitudeText, text } from "../../documents/text.ts";
import type { Frame, Recording, Replay } from "../../rules/autopilot/replay.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { centreOf } from "../../rules/ship/geometry.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { gaugeOf } from "../ship/choices.ts";
import { narrateShips } from "../ship/narrator.ts";

/** The squares of sky left around the fight. */
const MARGIN = 2;

export function linesOf({ cast }: Recording, { events, amended }: Frame) {
  const subjects = cast.map((member) => ({ ...member, hidden: false }));
  const told = narrateShips(cardSchema.parse({ events, subjects }), new ChatMessage.implementation({}));
  const edits = cast.filter(({ id }) => amended.some((ship) => ship.id === id));
  return [
    ...edits.map(({ name }) => ({ text: text("autopilot.replay.amended", { ship: name }), tone: "note" })),
    ...told.filter((line) => line.text),
  ];
}

/** The part of the map that the fight ever covers, so that the view holds still. */
function boundsOf(frames: readonly Frame[]) {
  const places = frames.flatMap(({ battle }) => Object.values(battle.ships).map(({ placement }) => placement));
  const least = (values: number[]) => values.reduce((one, other) => Math.min(one, other), values[0] ?? 0) - MARGIN;
  const [x, y] = [least(places.map((at) => at.x)), least(places.map((at) => at.y))];
  const [right, bottom] = [-least(places.map((at) => -at.x - at.width)), -least(places.map((at) => -at.y - at.height))];
  return { x, y, width: right - x, height: bottom - y };
}

/** Follows the step's events, since a ship can fire between two manoeuvres. */
function tracesOf(before: Frame, { events }: Frame) {
  const places = new Map(Object.values(before.battle.ships).map(({ id, placement }) => [id, placement]));
  return events.flatMap((event) => {
    const from = places.get(event.ship);
    const to = event.type === "fired" ? places.get(event.target) : "to" in event ? event.to : undefined;
    if (!from || !to) return [];
    if (event.type !== "fired") places.set(event.ship, to);
    const kind = event.type !== "fired" ? "wake" : event.hit ? "hit" : "miss";
    return { kind, from: centreOf(from), to: centreOf(to) };
  });
}

function shipView({ cast }: Recording, ship: Ship, index: number) {
  const { name = "?", side = "" } = cast.find(({ id }) => id === ship.id) ?? {};
  const { placement } = ship;
  const pools = ship.squadron ? (["craft"] as const) : (["shield", "armour", "hull"] as const);
  const altitude = placement.altitude === 0 ? [] : [`${text("helm.altitude")} ${altitudeText(placement.altitude)}`];
  return {
    ...centreOf(placement),
    number: index + 1,
    name,
    side: ["friendly", "hostile"].includes(side) ? side : "neutral",
    isWreck: isWreck(ship),
    state: isWreck(ship) ? text("autopilot.replay.wreck") : [text(`speedName.${ship.speed}`), ...altitude].join(" · "),
    degrees: 45 * placement.facing,
    size: placement.width,
    gauges: pools.map((pool) => gaugeOf(pool, ship[pool].value, ship[pool].max)),
  };
}

export function replayView({ recording, frames }: Replay, step: number) {
  const [frame, last] = [frames[step], frames.length - 1];
  if (!frame) return undefined;
  return {
    name: recording.name,
    step,
    last,
    position: text(step === 0 ? "autopilot.replay.start" : "autopilot.replay.position", { step, last, round: frame.round }),
    moves: [
      { glyph: "⇤", name: "first", to: 0 },
      { glyph: "←", name: "previous", to: Math.max(0, step - 1) },
      { glyph: "→", name: "next", to: Math.min(last, step + 1) },
      { glyph: "⇥", name: "last", to: last },
    ].map(({ name, ...move }) => ({ ...move, label: text(`autopilot.replay.${name}`) })),
    bounds: boundsOf(frames),
    traces: tracesOf(frames[step - 1] ?? frame, frame),
    ships: Object.values(frame.battle.ships).map((ship, index) => shipView(recording, ship, index)),
    lines: linesOf(recording, frame),
  };
}
