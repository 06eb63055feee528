import * as z from "zod";
import { distinct, parseDraft } from "../core/drafts.ts";
import { idField, nameField, type Shape } from "../core/fields.ts";
import { deckSchema, marksOf, pointSchema, type Deck, type Mark } from "./deck.ts";
import { missionSchema, type Mission } from "./mission.ts";
import { squadSchema, type Profile, type SquadData } from "./schema.ts";
import type { Side, Stratagem } from "./vocabulary.ts";

const placedSquadSchema = squadSchema.extend({ id: idField, name: nameField, at: pointSchema });
export type Squad = Shape<typeof placedSquadSchema>;

export interface Battle {
  readonly mission: Mission;
  readonly deck: Deck;
  readonly squads: readonly Squad[];
}

const battleSchema = z.object({
  mission: missionSchema.prefault({}),
  deck: deckSchema.prefault({}),
  squads: z.array(placedSquadSchema),
});
export type BattleDraft = z.input<typeof battleSchema>;

/** Fills a draft with the defaults: a bare deck, and a mission still to set up. Throws on an invalid one. */
export function createBattle(draft: BattleDraft): Battle {
  const battle = parseDraft(battleSchema, draft);
  return { ...battle, squads: distinct(battle.squads) };
}

const GENERATOR = squadSchema.parse({
  side: "defender",
  kind: "vehicle",
  models: [{ id: "generator", base: 40, points: 0, front: 12, flank: 12, rear: 12 }],
});

/** A generator is shot and struck like any armoured thing (B19), so it is read as a squad that never acts. */
function generatorAt({ id, x, y }: Mark, { wrecked }: Mission): Squad {
  const place = wrecked.includes(id) ? "gone" : "deck";
  return { ...GENERATOR, id, name: "", at: { x, y }, status: { ...GENERATOR.status, place } };
}

export function generatorsIn({ deck, mission }: Battle): Squad[] {
  return mission.objective === "sabotage" ? marksOf(deck, "generator").map((mark) => generatorAt(mark, mission)) : [];
}

export function isGenerator({ traits }: SquadData): boolean {
  return traits === GENERATOR.traits;
}

export function squadIn({ squads }: Battle, id: string): Squad | undefined {
  return squads.find((squad) => squad.id === id);
}

export function targetIn(battle: Battle, id: string): Squad | undefined {
  return squadIn(battle, id) ?? generatorsIn(battle).find((generator) => generator.id === id);
}

export function livingOf({ count, lost }: Profile): number {
  return Math.max(0, count - lost);
}

export function sumOver(profiles: readonly Profile[], valueOf: (profile: Profile) => number): number {
  return profiles.reduce((sum, profile) => sum + valueOf(profile), 0);
}

export function sizeOf({ models }: SquadData): number {
  return sumOver(models, livingOf);
}

export function survivorsOf({ models }: SquadData): Profile[] {
  return models.filter((profile) => livingOf(profile) > 0);
}

/** Lone recruits are free (B27). */
export function pointsOf({ models, traits }: SquadData): number {
  return traits.recruit ? 0 : sumOver(models, ({ count, points }) => count * points);
}

export function isOnDeck(squad: SquadData): boolean {
  return squad.status.place === "deck" && sizeOf(squad) > 0;
}

export function isArmoured({ kind }: SquadData): boolean {
  return kind === "walker" || kind === "vehicle";
}

export function isGiant({ kind }: SquadData): boolean {
  return kind === "walker" || kind === "monster";
}

export function onDeck({ squads }: Battle, side?: Side): Squad[] {
  return squads.filter((squad) => isOnDeck(squad) && (side === undefined || squad.side === side));
}

export function enemiesOf(battle: Battle, { side }: Squad): Squad[] {
  return onDeck(battle).filter((other) => other.side !== side);
}

/** The enemies that a squad is still locked with. One that was deleted or destroyed no longer holds it. */
export function opponentsOf(battle: Battle, { status }: Squad): Squad[] {
  return status.engaged.flatMap((id) => targetIn(battle, id) ?? []).filter(isOnDeck);
}

export function hasStratagem({ mission }: Battle, side: Side, stratagem: Stratagem): boolean {
  return mission.stratagems[side].includes(stratagem);
}

/** The attacker's main HQ, or the defender's that an assassination aims at. */
export function chiefOf({ squads }: Battle, side: Side): Squad | undefined {
  const leaders = squads.filter((squad) => squad.side === side && squad.role === "hq");
  return leaders.find(({ duties }) => duties.chief) ?? leaders[0];
}

/** Whether the other side has no right to know where a squad is. */
export function isSecret({ status }: SquadData): boolean {
  return status.hidden || status.place === "reserve";
}

/** The battle as one side knows it. Previews read this, so that they give nothing away. */
export function knownTo(battle: Battle, side: Side): Battle {
  return { ...battle, squads: battle.squads.filter((squad) => squad.side === side || !isSecret(squad)) };
}
