import * as z from "zod";
import { isPlayers } from "../../documents/autopilot/standing-orders.ts";
import { board } from "../../documents/campaign/orders.ts";
import { candidatesWith, loadSamples, type Sample } from "../../documents/decks/squads.ts";
import { updateDocument } from "../../documents/foundry/untyped.ts";
import { shipRefAt } from "../../documents/ship/ship-refs.ts";
import { storedAt } from "../../documents/stored.ts";
import { firstChoice, musterTable, withTick, type Chosen, type Habits } from "../../presentation/campaign/muster.ts";
import { bySide, SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import type { Input } from "../forms/fields.ts";

/** A boarding that waits for the GM's choice of squads, with the id of the ship on each side. */
export interface Muster extends Readonly<Record<Side, string>> {
  readonly samples: readonly Sample[];
  chosen: Chosen;
}

/** Where a ship keeps the squads that it last had on a side. */
const lastSquadsPath = (side: Side) => `flags.deimos.squads.${side}`;

function habitsOf(ship: string, side: Side): Habits {
  const shipRef = shipRefAt(ship);
  if (!shipRef) return { isPlayers: false, last: [] };
  const last = z.array(z.string()).safeParse(storedAt(shipRef.actor, lastSquadsPath(side))).data ?? [];
  return { isPlayers: isPlayers(shipRef), last };
}

export async function beginMuster(attacker: string, defender: string): Promise<Muster> {
  const ships = { attacker, defender };
  const samples = (await Promise.all([loadSamples("squads"), loadSamples("bestiary")])).flat();
  const habits = bySide((side) => habitsOf(ships[side], side));
  return { ...ships, samples, chosen: firstChoice(candidatesWith(samples), habits) };
}

export function musterView({ samples, chosen }: Muster) {
  return musterTable(candidatesWith(samples), chosen);
}

export function tickSquad(muster: Muster, input: Input): void {
  const [side, id] = [SIDES.find((each) => each === input.dataset.field), input.dataset.document];
  if (side && id && "checked" in input) muster.chosen = withTick(muster.chosen, side, id, input.checked);
}

/** Tells whether the ship was boarded. If so, both ships remember their squads. */
export async function boardWith(muster: Muster): Promise<boolean> {
  const { chosen } = muster;
  const candidates = candidatesWith(muster.samples);
  const squads = SIDES.flatMap((side) =>
    candidates.filter(({ id }) => chosen[side].includes(id)).map(({ actor }) => ({ actor, side })),
  );
  if (!(await board(muster.attacker, muster.defender, squads))) return false;
  for (const side of SIDES) {
    const actor = shipRefAt(muster[side])?.actor;
    if (actor) await updateDocument(actor, { [lastSquadsPath(side)]: chosen[side] });
  }
  return true;
}
