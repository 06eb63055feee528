import { isFighting, type Ship } from "../../rules/ship/battle.ts";
import type { Job } from "../../rules/ship/commands.ts";
import { compartmentAt, compartmentNamed, neighboursOf } from "../../rules/ship/compartments.ts";
import { armourRepairsLeft, dockCostOf, repairChallenge, repairsLeft } from "../../rules/ship/engineering.ts";
import { malfunctions, piecesOf } from "../../rules/ship/performance.ts";
import type { Compartment, Effect, Piece } from "../../rules/ship/schema.ts";
import { chanceOf, stationsOf, type Manning } from "../../rules/ship/stations.ts";
import { joined, listOf, percent, say, type Text } from "../core/text.ts";
import { deckPlanOf } from "./deck-plan.ts";
import { powerView } from "./power.ts";
import { offer, type ShipView } from "./stations.ts";
import { compartmentText } from "./words.ts";

// Damage control. Throughout, `manning` is undefined for someone who may only look.

function faultChoices(view: ShipView, manning: Manning | undefined, job: Job, name: Text) {
  const ship = view.ship.id;
  const repair = { type: "repair", ship, job, ...manning } as const;
  return {
    repair: manning && offer(view, repair, say("damage.repair"), say("damage.repairNamed", { name })),
    clear: offer(view, { type: "clearFault", ship, fault: job }, "×", say("damage.clear", { name })),
  };
}

function effectRow(view: ShipView, manning: Manning | undefined, { id, kind, wear }: Effect) {
  const name: Text = say(`effect.${kind}`);
  const state: Text | undefined = wear ? say("damage.wear") : undefined;
  return {
    look: kind,
    isFault: true,
    name,
    state,
    ...faultChoices(view, manning, { kind: "effect", effect: id }, name),
  };
}

function pieceRow(view: ShipView, manning: Manning | undefined, piece: Piece) {
  const name = view.nameOf(piece.id);
  const look = malfunctions(view.ship, piece) ? "malfunctioning" : piece.condition;
  const states = [look !== "working" && say(`condition.${look}`), piece.wear !== "working" && say("damage.wear")];
  return {
    look,
    isFault: piece.condition !== "working",
    name,
    state: states.some(Boolean) ? joined(states, ", ") : undefined,
    ...(piece.condition !== "working" && faultChoices(view, manning, { kind: "piece", piece: piece.id }, name)),
  };
}

function compartmentView(view: ShipView, manning: Manning | undefined, { id, sealed }: Compartment) {
  const { ship } = view;
  const isHere = ({ compartment }: { compartment: string }) => compartmentAt(ship, compartment) === id;
  const name = compartmentText(ship, id);
  const effects = ship.effects.filter(isHere);
  const pieces = piecesOf(ship).filter(isHere);
  const stations = stationsOf(ship).filter((station) => isHere({ compartment: ship.stations[station] }));
  const stationNames = stations.map((station) => say(`stationName.${station}`));
  const seal = { type: "seal", ship: ship.id, compartment: id, sealed: !sealed, by: manning?.by } as const;
  const verb = sealed ? "unseal" : "seal";
  return {
    id,
    name,
    sealed,
    hazards: [...new Set(effects.map(({ kind }) => kind))],
    stations: joined(stationNames, " · "),
    contents: [...stationNames, ...pieces.map((piece) => view.nameOf(piece.id))],
    neighbours: listOf(neighboursOf(ship, id).map((other) => compartmentText(ship, other.id))),
    rows: [
      ...effects.map((effect) => effectRow(view, manning, effect)),
      ...pieces.map((piece) => pieceRow(view, manning, piece)),
    ],
    seal: manning && offer(view, seal, say(`damage.${verb}`), say(`damage.${verb}Named`, { name })),
  };
}

export function compartmentsView(view: ShipView, manning: Manning | undefined) {
  return view.ship.compartments.map((compartment) => compartmentView(view, manning, compartment));
}

/** The faults that spread or kill, from the most pressing. */
const HAZARDS = ["fire", "breach", "short"];
/** How many buttons fit side by side along the whole plan. */
const BUTTONS_ALONG_PLAN = 16;
/** With more columns than this, a compartment has room for its number and not for its name. */
const MOST_NAMED_COLUMNS = 5;

function urgencyOf({ look }: { readonly look: string }): number {
  return HAZARDS.includes(look) ? HAZARDS.indexOf(look) : HAZARDS.length;
}

/** The compartments where they lie, each with as many of its faults as fit beside its door, the most pressing first. */
export function planView(ship: Ship, compartments: readonly ReturnType<typeof compartmentView>[]) {
  const { columns, boxes, passages } = deckPlanOf(ship);
  const most = Math.floor(BUTTONS_ALONG_PLAN / Math.max(3, columns)) - 1;
  const isSealed = (id: string) => compartmentNamed(ship, id)?.sealed;
  return {
    passages: passages.map((passage) => ({ ...passage, isShut: passage.between.some(isSealed) })),
    compartments: compartments.map(({ id, name, sealed, hazards, rows, seal }, index) => {
      const faults = rows.filter(({ isFault }) => isFault).sort((one, other) => urgencyOf(one) - urgencyOf(other));
      return {
        ...boxes.find((box) => box.id === id),
        name,
        sealed,
        hazards,
        seal,
        label: columns > MOST_NAMED_COLUMNS ? index + 1 : name,
        faults: faults.slice(0, most),
        unshown: Math.max(0, faults.length - most),
      };
    }),
  };
}

export function engineeringView(view: ShipView, manning: Manning | undefined) {
  const { battle, ship } = view;
  const cost = isFighting(battle, ship) ? 0 : dockCostOf(battle, ship);
  const dockCost = cost > 0 ? say("damage.dockFor", { cost, supplies: ship.supplies }) : undefined;
  const dock = offer(view, { type: "dock", ship: ship.id }, say("damage.dock"));
  if (ship.squadron) return { dock, dockCost, summary: say("refusal.squadron"), compartments: [] };
  const inFight = isFighting(battle, ship);
  const chance = percent(chanceOf(repairChallenge(battle, ship, manning ?? {})));
  const armour = { type: "repair", ship: ship.id, job: { kind: "armour" }, ...manning } as const;
  const armourLabel = say("damage.armour", { left: armourRepairsLeft(ship) });
  const compartments = compartmentsView(view, manning);
  return {
    dock,
    dockCost,
    compartments,
    plan: planView(ship, compartments),
    summary: inFight ? say("damage.triesLeft", { chance, count: repairsLeft(ship) }) : say("damage.chance", { chance }),
    armour: manning && inFight ? offer(view, armour, armourLabel) : undefined,
    power: manning && inFight ? powerView(view, manning) : undefined,
    addFault: offer(view, { type: "addFault", ship: ship.id }, say("damage.addFault")),
  };
}
