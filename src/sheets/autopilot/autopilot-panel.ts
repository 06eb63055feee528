import { showProposals, type Proposal } from "../../canvas/autopilot/proposals.ts";
import { showSquadProposals } from "../../canvas/autopilot/squad-proposals.ts";
import { fleetsOn } from "../../documents/autopilot/game.ts";
import * as standing from "../../documents/autopilot/standing-orders.ts";
import { accept, isAccepted, withdraw } from "../../documents/autopilot/turns.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { selectedShips } from "../../documents/ship/controls.ts";
import { combatOf, nameOf, shipRefAt, shipRefOfToken, type ShipRef } from "../../documents/ship/ship-refs.ts";
import { issueText } from "../../documents/stored-documents.ts";
import { refusalText, text, warn, written } from "../../documents/text.ts";
import { orderChange, orderText, proposalOf } from "../../presentation/autopilot/proposal.ts";
import { ORDERS, PACES, SIDES, standingOrderSchema } from "../../rules/autopilot/orders.ts";
import type { Step } from "../../rules/autopilot/plan.ts";
import type { Fleets } from "../../rules/autopilot/sides.ts";
import { shipIn, type Battle, type Ship } from "../../rules/ship/battle.ts";
import { planOf } from "../../rules/ship/flight-plan.ts";
import { isRepeat } from "../forms/controls.ts";
import { fieldFor, labelOf, valueOf, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { commanderView, commandSide } from "./commander.ts";
import { MISSION_ACTIONS, missionView } from "./mission.ts";

function nameAt(id: string): string {
  const shipRef = shipRefAt(id);
  return shipRef ? nameOf(shipRef) : "";
}

function drawingOf(battle: Battle, ship: Ship, steps: readonly Step[]): Proposal {
  const manoeuvres = steps.flatMap(({ command }) => (command.type === "manoeuvre" ? command.manoeuvre : []));
  const shots = steps.flatMap(({ command, end }) => {
    if (command.type !== "fire") return [];
    const target = shipIn(battle, command.target);
    const weapon = ship.weapons.findIndex(({ id }) => id === command.weapon);
    return target ? { from: end, to: target.placement, weapon } : [];
  });
  return { plan: planOf(battle, ship, manoeuvres, {}), shots };
}

/** What a ship would do on its turn, in words and for the map. */
function proposalView(fleets: Fleets, shipRef: ShipRef) {
  const order = standing.orderOf(shipRef);
  const named = (id: string) => shipRef.actor.items.get(id)?.name ?? nameAt(id);
  const { battle, ship, steps, isActing, lines, note } = proposalOf(fleets, shipRef.id, order, named);
  return {
    name: nameOf(shipRef),
    order: written(orderText(order, nameAt(order.target))),
    isActing,
    status: text(`autopilot.status.${isAccepted(shipRef) ? "accepted" : isActing ? "acting" : "waiting"}`),
    steps: lines.map((line) => written(line)),
    note: note && written(note),
    drawing: ship && steps.length > 0 ? drawingOf(battle, ship, steps) : undefined,
  };
}

function currentFight(): Combat.Implementation | undefined {
  const { combat } = game;
  return combat?.started && combat.combatants.some(({ token }) => !!shipRefOfToken(token)) ? combat : undefined;
}

/** The selected ships, or else the GM's own whose turn it is. */
function currentGroup(): ShipRef[] {
  const [selected, acting] = [selectedShips(), shipRefOfToken(currentFight()?.combatant?.token)];
  return selected.length > 0 || !acting || standing.isPlayers(acting) ? selected : [acting];
}

function fightersOf(group: readonly ShipRef[]): ShipRef[] {
  const combat = currentFight();
  return group.filter((shipRef) => combat && combatOf(shipRef) === combat);
}

function ordersView(group: readonly ShipRef[]) {
  const orders = group.map(standing.orderOf);
  const [first] = orders;
  if (!first) return undefined;
  const paces = PACES.map((value) => ({
    value,
    label: text(value === "any" ? "autopilot.anyPace" : `speedName.${value}`),
  }));
  const distance = { ...fieldFor(text("autopilot.distance"), first.distance), path: "distance" };
  return {
    kinds: ORDERS.map((kind) => ({
      kind,
      label: text(`autopilot.order.${kind}`),
      pressed: orders.every((order) => order.kind === kind),
    })),
    fields: [
      { ...fieldFor(text("helm.speed"), first.pace, paces), path: "pace" },
      ...(first.kind === "keepRange" ? [distance] : []),
    ],
  };
}

function sidesView(combat: Combat.Implementation) {
  const playing = standing.selfPlayingSides(combat);
  return SIDES.map((side) => ({ side, label: text(`autopilot.side.${side}`), pressed: playing.includes(side) }));
}

function proposalsOf(fighters: readonly ShipRef[]) {
  if (fighters.length === 0) return [];
  const fleets = fleetsOn(canvas.scene, currentFight());
  return fighters.map((shipRef) => proposalView(fleets, shipRef));
}

/** The order concerns the ship that the GM is targeting, if there is one outside the group. */
async function giveOrder(_event: PointerEvent, button: HTMLElement): Promise<void> {
  const kind = ORDERS.find((each) => each === button.dataset.order) ?? "attack";
  const group = currentGroup();
  const targets = [...game.user.targets].flatMap(({ document }) => shipRefOfToken(document) ?? []);
  const target = targets.findLast(({ id }) => !group.some((shipRef) => shipRef.id === id))?.id ?? "";
  const change = orderChange(kind, target);
  if (change) await standing.amendOrders(group, change);
  else warn(text("refusal.pickWard"));
}

async function toggleSide(_event: PointerEvent, button: HTMLElement): Promise<void> {
  const combat = currentFight();
  if (!combat) return;
  const playing = standing.selfPlayingSides(combat);
  const toggled = SIDES.filter((side) => playing.includes(side) !== (side === button.dataset.side));
  await standing.setSelfPlaying(combat, toggled);
}

/** Where the GM gives orders, sees what the pilots make of them, and accepts. */
export class AutopilotPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-autopilot",
    window: { title: "DEIMOS.autopilot.title" },
    position: { width: 320 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      ...MISSION_ACTIONS,
      giveOrder,
      toggleSide,
      commandSide,
      // The second click of a double click would accept the next ship's turn unseen.
      accept: (event: PointerEvent) => void (!isRepeat(event) && accept(fightersOf(currentGroup()))),
      withdraw: (event: PointerEvent) => void (!isRepeat(event) && withdraw(currentGroup())),
    },
  };

  static override PARTS = { body: { template: templatePath("autopilot/orders") } };

  protected describe(): object {
    const [combat, group] = [currentFight(), currentGroup()];
    const fighters = fightersOf(group);
    const found = attempt(() => proposalsOf(fighters));
    const ships = found instanceof Refused ? [] : found;
    showProposals(ships.flatMap(({ drawing }) => drawing ?? []));
    return {
      orders: ordersView(group),
      ships,
      problem: found instanceof Refused && refusalText(found.refusal),
      needsFight: group.length > 0 && fighters.length === 0,
      accept: text("autopilot.accept", { count: ships.length }),
      isAccepted: fighters.every(isAccepted),
      sides: combat && sidesView(combat),
      mission: missionView(),
      battles: commanderView(),
    };
  }

  protected override async save(input: Input): Promise<void> {
    const typed = valueOf(input);
    if ("problem" in typed) return warn(typed.problem);
    const name = input.dataset.field === "pace" ? "pace" : "distance";
    const { data, error } = standingOrderSchema.shape[name].safeParse(typed.value);
    const [issue] = error?.issues ?? [];
    if (issue) warn(issueText(issue, labelOf(input)));
    else await standing.amendOrders(currentGroup(), { [name]: data });
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    showProposals([]);
    showSquadProposals([]);
  }
}
