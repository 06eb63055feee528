import type { Refusal } from "../../rules/core/protocol.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Command, CommandOf, Destination, Manoeuvre } from "../../rules/ship/commands.ts";
import { debrisChallenge } from "../../rules/ship/debris.ts";
import { placementAt, planFlight, planOf, reachOf, type Plan } from "../../rules/ship/flight-plan.ts";
import type { Placement } from "../../rules/ship/geometry.ts";
import { noteEffect } from "../../rules/ship/manoeuvre-table.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { shipRules } from "../../rules/ship/rules.ts";
import { chanceOf, checkAction } from "../../rules/ship/stations.ts";
import { joined, percent, reasonOf, say, type Text } from "../core/text.ts";
import { isInsider } from "../core/viewer.ts";
import { isMovedFreely } from "./moved-freely.ts";
import { manningOf, type ShipView } from "./stations.ts";
import { manoeuvreText } from "./words.ts";

// What moving a ship by hand stands for, and what the map shows of it beforehand.

type View = Pick<ShipView, "viewer" | "battle" | "ship" | "boosted">;

export const NOT_AT_HELM = say("course.notAtHelm");

/** A flight by the rules, or undefined if the viewer does not hold the helm. */
export function flightTo({ viewer, ship, boosted }: View, to: Destination): CommandOf<"fly"> | undefined {
  const manning = manningOf(viewer, ship, "helm", boosted);
  return manning && { type: "fly", ship: ship.id, to, ...manning };
}

/** What a move by hand stands for. With `isJump`, the GM has put the ship down in one step, as by pasting it. */
export function commandToMove(view: View, to: Destination, isJump = false): CommandOf<"place" | "fly"> | undefined {
  const flight = flightTo(view, to);
  if (!flight || !(isJump || isMovedFreely(view))) return flight;
  return { type: "place", ship: flight.ship, to, ...(!view.viewer.isGm && flight.by && { by: flight.by }) };
}

/** Whether the viewer is shown the ship's reach, arcs and course. */
export function isPlotted({ viewer, ship }: View): boolean {
  return isInsider(viewer, ship.id) && !isWreck(ship);
}

/** The squares that the helm could fly to now. */
export function squaresInReach({ battle, ship }: View) {
  return checkAction(battle, ship, "helm", {}).length === 0 ? reachOf(battle, ship) : [];
}

/** Where the pilot is thinking of going: how to get there, or why not. */
export interface Course {
  readonly end: Placement;
  /** Absent when the ship may not go there. */
  readonly plan: Plan | undefined;
  /** One text a line. */
  readonly caption: readonly Text[];
}

/** A warning for each field of debris, and each mine, on the way. */
function hazardLines({ viewer, battle, ship, boosted }: View, { hazards }: Plan): Text[] {
  const manning = { ...manningOf(viewer, ship, "helm", boosted), isFollowUp: true };
  const chance = percent(chanceOf(debrisChallenge(battle, ship, manning)));
  return hazards.map(({ look, damage }) => say("course.hazard", { terrain: look, ...damage, chance }));
}

function plannedCourse(view: View, plan: Plan | undefined, refusal: Refusal | undefined, end: Placement): Course {
  if (refusal || !plan) return { end, plan: undefined, caption: refusal ? [reasonOf(refusal)] : [] };
  const caption = [
    joined(plan.manoeuvres.map(manoeuvreText), " → "),
    say("course.cost", { ...plan.cost, count: plan.manoeuvres.length }),
    say("course.chance", { chance: percent(plan.chance) }),
    ...hazardLines(view, plan),
  ];
  return { end, plan, caption };
}

export function courseOfManoeuvre(view: View, manoeuvre: Manoeuvre): Course {
  const { viewer, battle, ship, boosted } = view;
  const manning = manningOf(viewer, ship, "helm", boosted) ?? {};
  const plan = planOf(battle, ship, [manoeuvre], manning);
  const refusal = shipRules.check(battle, { type: "manoeuvre", ship: ship.id, manoeuvre, ...manning });
  return plannedCourse(view, plan, refusal, plan.path.at(-1) ?? ship.placement);
}

/** A flight that goes nowhere has no course. */
export function courseTo(view: View, to: Destination): Course | undefined {
  const [{ battle, ship }, flight] = [view, flightTo(view, to)];
  if (!flight) return { end: placementAt(ship, to), plan: undefined, caption: [NOT_AT_HELM] };
  const refusal = shipRules.check(battle, flight);
  if (refusal?.code === "nothingToDo") return undefined;
  const plan = refusal ? undefined : planFlight(battle, ship, to, flight);
  return plannedCourse(view, plan, refusal, plan?.path.at(-1) ?? placementAt(ship, to));
}

/** A move that takes no roll (S18). */
function freeCourse(view: View, command: CommandOf<"place">): Course | undefined {
  const { battle, ship } = view;
  const [end, refusal] = [placementAt(ship, command.to), shipRules.check(battle, command)];
  if (refusal) return refusal.code === "nothingToDo" ? undefined : plannedCourse(view, undefined, refusal, end);
  const plan = { ...planOf(battle, ship, [], {}), path: [ship.placement, end] };
  return { end, plan, caption: [say("map.free")] };
}

/** The course of any command that moves the ship. */
export function courseOf(view: View, command: Command): Course | undefined {
  if (command.type === "place") return freeCourse(view, command);
  return command.type === "manoeuvre" ? courseOfManoeuvre(view, command.manoeuvre) : undefined;
}

/** The course of a drag, which is a flight for some and a free move for others. */
export function courseOfDrag(view: View, to: Destination): Course | undefined {
  const command = commandToMove(view, to);
  return command?.type === "place" ? freeCourse(view, command) : courseTo(view, to);
}

/** The ship as it would be at the end of a course, with what a spin would do to its aim. */
export function ghostOf(ship: Ship, { end, plan }: Course): Ship {
  const turn = (plan?.manoeuvres ?? []).reduce((now, each) => ({ ...now, ...noteEffect(now, each) }), ship.turn);
  return { ...ship, placement: end, turn };
}
