import type { Ship } from "../../rules/ship/battle.ts";
import { bonusTo, pointsAt, rechargePerTurn, stageOf } from "../../rules/ship/performance.ts";
import { AIM } from "../../rules/ship/aim.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { isInsider } from "../core/viewer.ts";
import { calledCompartment, isScanned } from "./called-shot.ts";
import { compartmentsView, planView } from "./engineering.ts";
import { poolsView } from "./sheet.ts";
import type { ShipView } from "./stations.ts";

// What a scan tells a crew of their target: its figures, compartments and faults (T11).

function scannedTarget(view: ShipView): Ship | undefined {
  const { viewer, ship, target } = view;
  return "id" in target && isInsider(viewer, ship.id) && isScanned(view, target) ? target : undefined;
}

/** Each with the stations and the gear that a fault there could strike. */
function compartmentsOf(view: ShipView, target: Ship) {
  const nameOf = view.nameOnTarget ?? view.nameOf;
  return compartmentsView({ ...view, ship: target, nameOf }, undefined).map((compartment) => {
    const { name, contents } = compartment;
    return { ...compartment, summary: joined([name, contents.length > 0 && joined(contents, ", ")], " — ") };
  });
}

function figuresOf(target: Ship): Text {
  const { propulsion, retro } = pointsAt(target, target.speed);
  const defence = target.defence[stageOf(target.speed)] + bonusTo(target, "defence");
  const figures = [
    say(`speedName.${target.speed}`),
    joined([say("ship.defence"), defence]),
    joined([say("ship.propulsion"), propulsion]),
    joined([say("ship.retro"), retro]),
    !target.squadron && joined([say("ship.recharge"), rechargePerTurn(target)]),
  ];
  return joined(figures, " · ");
}

export function scannedView(view: ShipView) {
  const target = scannedTarget(view);
  if (!target) return undefined;
  const compartments = compartmentsOf(view, target);
  const plan = planView(target, compartments);
  const described = plan.compartments.map((box, index) => ({ ...box, name: compartments[index]?.summary }));
  return {
    title: say("helm.scanned"),
    name: view.nameOf(target.id),
    pools: poolsView(target),
    figures: figuresOf(target),
    plan: target.squadron ? undefined : { ...plan, compartments: described },
  };
}

/** The compartments on which a gunner can call their shots (T13). */
export function calledShotView(view: ShipView) {
  const target = scannedTarget(view);
  if (!target || target.squadron) return undefined;
  const chosen = calledCompartment(view, target);
  const options = compartmentsOf(view, target).map(({ id, summary }) => ({ value: id, label: summary }));
  return {
    target: target.id,
    label: say("modifier.calledShot"),
    hint: say("helm.calledHint", { penalty: signed(AIM.calledShot) }),
    options: [{ value: "", label: say("helm.wholeShip") }, ...options].map((option) => ({
      ...option,
      selected: option.value === (chosen ?? ""),
    })),
  };
}
