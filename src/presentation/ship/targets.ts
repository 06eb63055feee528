import type { Refusal } from "../../rules/core/protocol.ts";
import { isFighting, type Battle, type Ship } from "../../rules/ship/battle.ts";
import { commandChallenge } from "../../rules/ship/command-station.ts";
import type { Command } from "../../rules/ship/commands.ts";
import { manningOfLeg } from "../../rules/ship/flight-plan.ts";
import { distanceBetween } from "../../rules/ship/geometry.ts";
import { fire } from "../../rules/ship/gunnery.ts";
import { lineUpBonus, lineUpChallenge } from "../../rules/ship/helm.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { turnSchema, type Weapon } from "../../rules/ship/schema.ts";
import { shotAt } from "../../rules/ship/shots.ts";
import { isOffMap, standingOf } from "../../rules/ship/standing.ts";
import { chanceOf, checkTurn, stationsOf, type Manning } from "../../rules/ship/stations.ts";
import { joined, percent, say, signed, type KeyUnder, type Text } from "../core/text.ts";
import { isInsider } from "../core/viewer.ts";
import { shotCommand } from "./called-shot.ts";
import { endTurnChoice, manningOf, offer, type ShipView } from "./stations.ts";
import { rehearse, volleyWeapons } from "./volley.ts";

// What the map tells of each enemy, and offers beside the one that is targeted.

type Obstacle = KeyUnder<"map.noShot">;

/** From the easiest to cure to the hardest. */
const OBSTACLES: readonly Obstacle[] = ["lineUp", "turret", "climb", "dive", "arc", "cover", "range", "weapon"];

const OBSTACLE_OF: Readonly<Partial<Record<string, Obstacle>>> = {
  targetAbove: "lineUp",
  targetBelow: "lineUp",
  turretAway: "turret",
  outOfArc: "arc",
  blindArc: "arc",
  outOfRange: "range",
  climbToFire: "climb",
  diveToFire: "dive",
  behindSolid: "cover",
};

/** The worst of what keeps a weapon from firing, whoever's turn it is. */
function obstacleTo(battle: Battle, ship: Ship, weapon: Weapon, target: Ship, manning: Manning): Obstacle | undefined {
  const shot = { type: "fire", ship: ship.id, weapon: weapon.id, target: target.id, ...manning } as const;
  const refusals = fire.check(battle, ship, shot).filter(({ limit }) => limit !== "turn");
  return OBSTACLES.findLast((obstacle) => refusals.some(({ code }) => (OBSTACLE_OF[code] ?? "weapon") === obstacle));
}

/** Each weapon's chance, or what keeps it from firing, whoever's turn it is. */
export function shotsAt(view: ShipView, from: Ship, target: Ship): (number | Obstacle)[] {
  const { viewer, battle, boosted } = view;
  // Between its turns, what the ship spent in the last one no longer matters.
  const ship = checkTurn(battle, from).length > 0 ? { ...from, turn: turnSchema.parse({}) } : from;
  const manning = manningOf(viewer, ship, "gun", boosted) ?? {};
  return ship.weapons.map(
    (weapon) =>
      obstacleTo(battle, ship, weapon, target, manning) ??
      shotAt(battle, ship, weapon, target, shotCommand(view, weapon, target, manning)).chance,
  );
}

/** The best chance of any weapon that bears, or else the obstacle that is the easiest to cure. */
function bestShot(view: ShipView, from: Ship, target: Ship): number | Obstacle {
  const shots = shotsAt(view, from, target);
  const chances = shots.filter((shot) => typeof shot === "number");
  return chances.length > 0 ? Math.max(...chances) : (OBSTACLES.find((each) => shots.includes(each)) ?? "weapon");
}

/** The other ships of the view's battle that the viewer can aim at, the nearest first. */
export function targetsOf({ viewer, battle, ship }: ShipView): Ship[] {
  const distanceTo = ({ placement }: Ship) => distanceBetween(ship.placement, placement);
  return Object.values(battle.ships)
    .filter((other) => other.id !== ship.id && viewer.sees(other.id) && !isWreck(other))
    .filter((other) => !isOffMap(standingOf(battle, other)))
    .sort((one, other) => distanceTo(one) - distanceTo(other));
}

/** The one after the viewer's target, round and round. */
export function nextTarget(view: ShipView): Ship | undefined {
  const targets = targetsOf(view);
  return targets[targets.findIndex((each) => isTarget(view, each)) + 1] ?? targets[0];
}

function isTarget({ target }: ShipView, { id }: Ship): boolean {
  return "id" in target && target.id === id;
}

/** The chance to hit each enemy, from the ship or from its ghost. As on the helm, none is told before a fight. */
export function oddsView(view: ShipView, from: Ship = view.ship) {
  if (!isInsider(view.viewer, view.ship.id) || !isFighting(view.battle, view.ship)) return [];
  return targetsOf(view).map((target) => {
    const shot = bestShot(view, from, target);
    const odds = typeof shot === "number" ? percent(shot) : say(`map.noShot.${shot}`);
    return {
      id: target.id,
      odds,
      name: say("map.target", { target: view.nameOf(target.id), odds }),
      hasShot: typeof shot === "number",
      isTarget: isTarget(view, target),
    };
  });
}

/** Whether a click on an enemy targets it. It still selects one that the viewer owns, but during their ship's turn. */
export function isTargetedByClick(view: ShipView, id: string): boolean {
  const isAiming = !view.viewer.owns(id) || checkTurn(view.battle, view.ship).length === 0;
  return isAiming && targetsOf(view).some((target) => target.id === id);
}

/** One button beside the target. It gives its commands on one card. */
export interface Step {
  readonly commands: readonly Command[];
  readonly label: Text;
  /** The label in full. */
  readonly name?: Text | undefined;
  /** Its chance, or in brief why it has none. */
  readonly odds?: Text | undefined;
  readonly refusal?: Refusal | undefined;
  readonly weapon?: string;
}

function stepOf(view: ShipView, command: Command, label: Text, name: Text, odds?: Text): Step | undefined {
  const choice = offer(view, command, label, name);
  return choice && { commands: [command], label, name, odds, refusal: choice.refusal };
}

function lineUpStep(view: ShipView, target: Ship): Step | undefined {
  const { viewer, battle, ship, boosted } = view;
  const manning = manningOf(viewer, ship, "helm", boosted);
  if (!manning) return undefined;
  const command = { type: "lineUp", ship: ship.id, target: target.id, ...manning } as const;
  const odds = percent(chanceOf(lineUpChallenge(battle, ship, manning)));
  const bonus = lineUpBonus(ship, target.id);
  const label = joined([say("helm.lineUp"), !!bonus && `(${signed(bonus)})`]);
  const step = stepOf(view, command, label, label, odds);
  return step?.refusal ? { ...step, odds: undefined } : step;
}

function commandSteps(view: ShipView, target: Ship): Step[] {
  const { viewer, battle, ship, boosted } = view;
  const manning = stationsOf(ship).includes("command") && manningOf(viewer, ship, "command", boosted);
  if (!manning) return [];
  const odds = percent(chanceOf(commandChallenge(battle, ship, manning)));
  return (["scan", "jam"] as const).flatMap((type) => {
    const label = say(`helm.${type}`);
    const step = stepOf(view, { type, ship: ship.id, target: target.id, ...manning }, label, label, odds);
    return step?.refusal ? { ...step, odds: undefined } : (step ?? []);
  });
}

/** A weapon's shot. For a turret that only points elsewhere, it is the re-aiming that would bring it to bear. */
function weaponStep(view: ShipView, weapon: Weapon, target: Ship, manning: Manning): Step[] {
  const { battle, ship } = view;
  const name = view.nameOf(weapon.id);
  const shot = shotCommand(view, weapon, target, manning);
  const obstacle = obstacleTo(battle, ship, weapon, target, manning);
  const bearing = fire.check(battle, ship, shot).find(({ code }) => code === "turretAway")?.params?.bearing;
  const [command, fullName] =
    obstacle === "turret" && typeof bearing === "number"
      ? [
          { type: "reaim", ship: ship.id, weapon: weapon.id, bearing, by: manning.by } as const,
          say("map.reaim", { weapon: name }),
        ]
      : [shot, say("helm.fireWeapon", { weapon: name })];
  const why = obstacle && obstacle !== "weapon" ? say(`map.noShot.${obstacle}`) : undefined;
  const odds = obstacle ? why : percent(shotAt(battle, ship, weapon, target, shot).chance);
  const step = stepOf(view, command, name, fullName, odds);
  return step ? [{ ...step, weapon: weapon.id }] : [];
}

/** All the shots that the viewer can fire at once. A ticked resource goes with the first. */
export function volleyAt(view: ShipView, target: Ship): Command[] {
  const { viewer, battle, ship, boosted } = view;
  const manning = manningOf(viewer, ship, "gun", boosted);
  if (!manning) return [];
  const wanted = volleyWeapons(ship)
    .filter((weapon) => !obstacleTo(battle, ship, weapon, target, manning))
    .map((weapon, index) => shotCommand(view, weapon, target, manningOfLeg(manning, index)));
  return rehearse(view, wanted).shots;
}

/** Greyed with the first weapon's reason when nothing bears, so that no button moves under the pointer. */
function volleyStep(view: ShipView, target: Ship, weapons: readonly Step[]): Step | undefined {
  if (weapons.length < 2) return undefined;
  const commands = volleyAt(view, target);
  const refusal = weapons.find((step) => step.refusal)?.refusal ?? { code: "nothingToDo" };
  const label = say("map.fireAll");
  return commands.length > 0 ? { commands, label, odds: `×${commands.length}` } : { commands, label, refusal };
}

/** What the viewer can do to their target in the ship's turn, with the step that a usual turn takes next. */
export function stepsView(view: ShipView): (Step & { readonly isNext: boolean })[] {
  const { viewer, battle, ship, boosted } = view;
  const target = targetsOf(view).find((each) => isTarget(view, each));
  if (!target || checkTurn(battle, ship).length > 0) return [];
  const gunner = manningOf(viewer, ship, "gun", boosted);
  const lineUp = lineUpStep(view, target);
  const orders = commandSteps(view, target);
  const aimed = ship.weapons.filter(({ trait }) => trait !== "mine");
  const weapons = gunner ? aimed.flatMap((weapon) => weaponStep(view, weapon, target, gunner)) : [];
  const volley = volleyStep(view, target, weapons);
  const ending = endTurnChoice(view);
  const endTurn = ending && { commands: [ending.command], label: ending.label, refusal: ending.refusal };

  const shot = bestShot(view, ship, target);
  const isWorthLiningUp = shot === "lineUp" || (typeof shot === "number" && lineUpBonus(ship, target.id) === undefined);
  // Ending the turn would cut short the other stations, so it is suggested only to someone who flies and fires.
  const isDone = lineUp && gunner && shot === "weapon";
  const guns = weapons.filter((step) => volleyWeapons(ship).some(({ id }) => id === step.weapon));
  const useful = [...orders, isWorthLiningUp && lineUp, volley, ...guns, isDone && endTurn];
  const next = useful.find((step) => step && !step.refusal);
  return [...orders, lineUp, ...weapons, volley, endTurn].flatMap((step) =>
    step ? [{ ...step, isNext: step === next }] : [],
  );
}
