import type { Command } from "../../rules/ship/commands.ts";
import { planOf } from "../../rules/ship/flight-plan.ts";
import { isLinedUp, lineUpBonus, lineUpChallenge } from "../../rules/ship/helm.ts";
import { manoeuvreRows, placementAfter, type Manoeuvre } from "../../rules/ship/manoeuvre-table.ts";
import { chanceToFly } from "../../rules/ship/manoeuvres.ts";
import { pointsLeft, pointsThisTurn } from "../../rules/ship/performance.ts";
import { chanceOf, checkTurn, type Manning } from "../../rules/ship/stations.ts";
import { propulsionToHoldSpeed, speedAfterTurn } from "../../rules/ship/turn.ts";
import { SPEEDS } from "../../rules/ship/vocabulary.ts";
import type { Choice } from "../core/choices.ts";
import { joined, percent, reasonOf, say, signed, type Text } from "../core/text.ts";
import { offer, pressedIf, type ShipView } from "./stations.ts";
import { manoeuvreText, poolGauge } from "./words.ts";

function manoeuvreChoice(view: ShipView, manning: Manning, manoeuvre: Manoeuvre, label?: Text) {
  const name = manoeuvreText(manoeuvre);
  return offer(view, { type: "manoeuvre", ship: view.ship.id, manoeuvre, ...manning }, label ?? name, name);
}

/** The choice, with a warning of the debris and mines on its way (T3). */
function withHazards({ battle, ship }: ShipView, choice: Choice<Command>, manoeuvre: Manoeuvre) {
  const hazards =
    choice.refusal && choice.refusal.limit !== "turn" ? [] : planOf(battle, ship, [manoeuvre], {}).hazards;
  if (hazards.length === 0) return choice;
  const warnings = hazards.map(({ look, damage }) => say("helm.hazard", { terrain: look, ...damage }));
  return { ...choice, isHazardous: true, name: joined([choice.name, ...warnings], " — ") };
}

/** The routine manoeuvres or the stunts, as the rules' table lists them. All of a kind have one chance. */
function manoeuvresView(view: ShipView, manning: Manning, areStunts: boolean) {
  const { battle, ship } = view;
  const rows = manoeuvreRows(pointsThisTurn(ship)).filter(({ isStunt }) => isStunt === areStunts);
  const choicesIn = ({ options }: (typeof rows)[number]) =>
    options.flatMap(({ manoeuvre, mark }) => {
      const choice = manoeuvreChoice(view, manning, manoeuvre, mark);
      return choice
        ? [
            {
              ...withHazards(view, choice, manoeuvre),
              id: manoeuvre.kind,
              facing: placementAfter(ship.placement, manoeuvre).facing,
            },
          ]
        : [];
    });
  const first = rows[0]?.options[0];
  const chance = percent(first ? chanceToFly(battle, ship, first.manoeuvre, manning) : 1);
  return {
    chance: say(areStunts ? "helm.stunts" : "helm.routineChance", { chance }),
    /** Those that come in several sizes. A row is named after its label's key, as in `advance`. */
    rows: rows.flatMap((row) =>
      row.label ? [{ id: row.label.replace("helm.", ""), label: say(row.label), choices: choicesIn(row) }] : [],
    ),
    singles: rows.filter(({ label }) => !label).flatMap(choicesIn),
  };
}

/** Manoeuvres whose numbers the pilot types. Each part is a path in the command, so none can be judged beforehand. */
function typedManoeuvres(view: ShipView, manning: Manning) {
  const part = (name: string, label: Text, value: number) => ({ part: `manoeuvre.${name}`, label, value });
  const form = (manoeuvre: Manoeuvre, name: Text, parts: ReturnType<typeof part>[]) => {
    const go = manoeuvreChoice(view, manning, manoeuvre, say("helm.go"));
    return go ? [{ parts, go: { ...go, name, refusal: undefined } }] : [];
  };
  return [
    ...form({ kind: "move", ahead: 1, sideways: 1 }, say("helm.mixed"), [
      part("ahead", say("helm.advance"), 1),
      part("sideways", say("helm.toStarboard"), 1),
    ]),
    ...form({ kind: "climb", levels: 1 }, say("helm.sharedClimb"), [
      part("levels", say("helm.levels"), 1),
      part("propulsion", say("helm.fromPropulsion"), 3),
    ]),
  ];
}

function lineUpView(view: ShipView, manning: Manning) {
  const { battle, ship, target, nameOf } = view;
  const name = say("helm.lineUp");
  const label = joined([name, percent(chanceOf(lineUpChallenge(battle, ship, manning)))], " · ");
  if ("code" in target) return { withoutTarget: { label, name, reason: reasonOf(target) } };
  const command = { type: "lineUp", ship: ship.id, target: target.id, ...manning } as const;
  const bonus = isLinedUp(battle, ship, target.id) ? lineUpBonus(ship, target.id) : undefined;
  return {
    choice: offer(view, command, label, say("helm.lineUpOn", { target: nameOf(target.id) })),
    bonus: bonus === undefined ? undefined : say("helm.linedUp", { bonus: signed(bonus) }),
  };
}

function coastingWarning({ battle, ship }: ShipView): Text | undefined {
  const count = propulsionToHoldSpeed(ship);
  if (count === 0 || checkTurn(battle, ship).length > 0) return undefined;
  return say("helm.speedWarning", { count, speed: speedAfterTurn(ship) });
}

const FACINGS = [0, 1, 2, 3, 4, 5, 6, 7] as const;

/** The facings on which a drag can be made to end. */
export function facingsView(chosen: number | undefined) {
  return FACINGS.map((facing) => ({
    facing,
    name: say(`facing.${facing}`),
    pressed: facing === chosen,
  }));
}

export function pilotView(view: ShipView, manning: Manning) {
  const { ship } = view;
  const [full, left] = [pointsThisTurn(ship), pointsLeft(ship)];
  return {
    facing: ship.placement.facing,
    points: (["propulsion", "retro"] as const).map((pool) => poolGauge(pool, left[pool], full[pool])),
    speeds: SPEEDS.flatMap((speed) => {
      const command = { type: "setSpeed", ship: ship.id, speed, by: manning.by } as const;
      const choices = pressedIf(speed === ship.speed, offer(view, command, say(`speedName.${speed}`)));
      return choices.map((choice) => ({ ...choice, speed }));
    }),
    warning: coastingWarning(view),
    routine: manoeuvresView(view, manning, false),
    stunts: manoeuvresView(view, manning, true),
    typed: typedManoeuvres(view, manning),
    lineUp: lineUpView(view, manning),
  };
}
