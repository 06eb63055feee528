import { statesOf } from "../../canvas/boarding/markers.ts";
import { decimal } from "../../canvas/boarding/overlay.ts";
import type { View } from "../../documents/boarding/reading.ts";
import { percent, signed } from "../../documents/text.ts";
import { generatorsIn, hasStratagem, isArmoured, isGiant, isOnDeck, knownTo } from "../../rules/boarding/battle.ts";
import { opponentsOf, type Squad } from "../../rules/boarding/battle.ts";
import { cuttersOf, isHull } from "../../rules/boarding/breaching.ts";
import { bodiesIn } from "../../rules/boarding/casualties.ts";
import { cluesTo, toDetect } from "../../rules/boarding/detection.ts";
import { gapBetween } from "../../rules/boarding/formation.ts";
import { headingOf, nearestOn } from "../../rules/boarding/geometry.ts";
import { allowanceOf, wallsInContact } from "../../rules/boarding/movement.ts";
import { expectedLosses, expectedMelee } from "../../rules/boarding/odds.ts";
import { coverOf, NO_SAVE } from "../../rules/boarding/terrain.ts";
import { isClear, stopsMoves } from "../../rules/boarding/walls.ts";
import { labelled, type Choice } from "../forms/controls.ts";
import { pairingNote } from "../pairings.ts";
import { offer } from "./choices.ts";
import { markersOf } from "./marker-view.ts";
import { say } from "./words.ts";

const BEARINGS = ["east", "south", "west", "north", "east"];

function lossText(target: Squad, losses: number): string {
  return isArmoured(target)
    ? say("odds.wreck", { chance: percent(losses) })
    : say("odds.losses", { losses: decimal(losses) });
}

/** One button for the usual volley, and one for each gun that a model could fire instead of its first. */
function volleys(view: View, squad: Squad, target: Squad): Choice[] {
  const spares = squad.guns.filter(
    (gun, index) => squad.guns.findIndex(({ carrier }) => carrier === gun.carrier) < index,
  );
  return [undefined, ...(isArmoured(squad) ? [] : spares)].map((gun) => {
    const command = { type: "shoot", squad: squad.id, target: target.id, prefer: gun?.id } as const;
    const button = offer(view, command, gun?.name ?? say("order.shoot"));
    if (button.reason) return button;
    const label = `${button.label} · ${lossText(target, expectedLosses(view.battle, squad, target, gun?.id))}`;
    return { ...button, ...labelled(label) };
  });
}

function charges(view: View, squad: Squad, target: Squad): Choice[] {
  const isLocked = squad.status.engaged.includes(target.id);
  const command = { type: "charge", squad: squad.id, target: target.id } as const;
  const button = isLocked
    ? offer(view, { type: "fight", squad: squad.id }, say("order.fight"))
    : offer(view, command, say("order.charge"));
  if (button.reason) return [button];
  const { dealt, taken } = expectedMelee(view.battle, squad, target);
  const label = `${button.label} · ${lossText(target, dealt)} · ${say("odds.taken", { losses: decimal(taken) })}`;
  return [
    { ...button, ...labelled(label) },
    ...(isLocked ? [] : [offer(view, { ...command, wait: true }, say("order.wait"))]),
  ];
}

function targetsView(view: View, squad: Squad) {
  const { battle } = view;
  const actions = { movement: () => [], shooting: volleys, assault: charges }[battle.mission.phase];
  const isInSight = (other: Squad) =>
    isClear(battle.deck, squad.at, other.at) || opponentsOf(battle, squad).includes(other);
  const targets = bodiesIn(battle).filter((other) => other.side !== squad.side && isInSight(other));
  return targets
    .sort((one, other) => gapBetween(squad, one) - gapBetween(squad, other))
    .map((target) => {
      const cover = coverOf(battle, target, squad.at);
      const buttons = battle.mission.side === squad.side ? actions(view, squad, target) : [];
      const number = generatorsIn(battle).findIndex(({ id }) => id === target.id) + 1;
      const gap = say("odds.gap", { distance: decimal(gapBetween(squad, target)) });
      return {
        id: target.id,
        name: number > 0 ? `${say("mark.generator")} ${number}` : target.name,
        figures: cover < NO_SAVE ? `${gap} · ${say("odds.cover", { save: cover })}` : gap,
        buttons,
        reason: buttons[0]?.reason,
      };
    });
}

let last: { readonly key: string; readonly targets: ReturnType<typeof targetsView> } | undefined;

/** Exact odds take a moment, and the panel is redrawn far more often than the battle changes. */
function knownTargets(view: View, squad: Squad) {
  const key = JSON.stringify([squad.id, view.battle]);
  if (last?.key !== key) last = { key, targets: targetsView(view, squad) };
  return last.targets;
}

function wallOrders(view: View, squad: Squad): Choice[] {
  const { deck, mission } = view.battle;
  const buttons = wallsInContact(view.battle, squad).flatMap((wall) => {
    const way = say(`way.${BEARINGS[Math.round(headingOf(squad.at, nearestOn(wall, squad.at)) / 90)]}`);
    const button = (type: "door" | "cut" | "smash", key: string = type) => [
      offer(view, { type, squad: squad.id, wall: wall.id }, say(`order.${key}`, { way })),
    ];
    if (wall.door === "open" || wall.door === "shut") return button("door", wall.door === "open" ? "shut" : "open");
    if (!stopsMoves(wall) || isHull(deck, wall)) return [];
    const mayCut = cuttersOf(squad).length > 0 && mission.phase === "assault";
    return [...(mayCut ? button("cut") : []), ...(isGiant(squad) ? button("smash") : [])];
  });
  return buttons.filter(({ label }, index) => buttons.findIndex((each) => each.label === label) === index);
}

/** What the selected squad can do, read from the battle as its side knows it. */
export function ordersView({ scene, battle: whole }: View, squad: Squad) {
  const battle = knownTo(whole, squad.side);
  const view = { scene, battle };
  const { type, objective, phase, stage, side } = battle.mission;
  const top = {
    name: squad.name,
    markers: markersOf(squad),
    states: statesOf(squad)
      .map((state) => say(`state.${state}`))
      .join(" · "),
  };
  if (stage !== "play" || !isOnDeck(squad))
    return { ...top, hint: stage === "deployment" && isOnDeck(squad) && say("order.deployHint") };
  const isActing = side === squad.side;
  const stances = [
    ...(isActing && phase === "shooting" ? (["run"] as const) : []),
    ...(isActing && hasStratagem(battle, side, "overwatch") ? (["watch"] as const) : []),
    ...(isActing && hasStratagem(battle, side, "ambush") ? (["ambush"] as const) : []),
    ...(type === "raid" && objective === "recovery" && squad.side === "attacker" ? (["pickUp"] as const) : []),
    ...(isGiant(squad) ? [] : (["goToGround"] as const)),
  ];
  const [left, clues] = [allowanceOf(battle, squad), cluesTo(battle, squad)];
  const targets = knownTargets(view, squad);
  const reasons = clues.map(({ source, value }) => `${say(`clue.${source}`)} ${signed(value)}`);
  return {
    ...top,
    hint: left > 0 && say("order.moveHint", { left: decimal(left) }),
    exposure: squad.status.hidden && [say("drag.seenOn", { need: toDetect(clues) }), ...reasons].join(" · "),
    buttons: [
      ...stances.map((stance) => offer(view, { type: stance, squad: squad.id }, say(`order.${stance}`))),
      ...(isActing ? wallOrders(view, squad) : []),
    ],
    targets,
    pairing: pairingNote("squad", ({ uuid }) => [squad, ...targets].some(({ id }) => id === uuid)),
  };
}
