import * as z from "zod";
import { distinct, parseDraft } from "../core/drafts.ts";
import { idField, nameField, type Shape } from "../core/fields.ts";
import { deckSchema, marksOf, pointSchema, type Deck, type Mark } from "./deck.ts";
import { contains, type Point } from "./geometry.ts";
import { remembered } from "../core/memory.ts";
import { missionSchema, type Mission } from "./mission.ts";
import { faultsOf, squadSchema, type Profile, type SquadData } from "./schema.ts";
import type { Side, Stratagem } from "./vocabulary.ts";

const placedSquadSchema = squadSchema.extend({
  id: idField,
  name: nameField,
  at: pointSchema,
  /** A player's character, whose wounds are their own, or one of the GM's people or creatures. */
  person: z.enum(["character", "npc"]).optional(),
});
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

/** Throws on a squad that makes no sense, though each of its values is of the right kind. */
function requireSense({ id, models, guns }: Squad, isOffDeck: boolean): void {
  const fail = (field: string, reason: string) => {
    throw new RangeError(`Squad "${id}", ${field}: ${reason}`);
  };
  if (isOffDeck) fail("at", "it is off the deck");
  for (const [index, profile] of models.entries()) {
    if (models.findIndex((each) => each.id === profile.id) < index) fail(`models[${index}].id`, "it is used twice");
    for (const { field, reason } of faultsOf(profile)) fail(`models[${index}].${field}`, reason);
  }
  const loose = guns.findIndex(({ carrier }) => !models.some((profile) => profile.id === carrier));
  if (models.length > 0 && loose >= 0) fail(`guns[${loose}].carrier`, "no model of the squad has this id");
}

/**
 * Fills a draft with the defaults: a bare deck, and a mission still to set up. An invalid one throws a `RangeError`
 * that names the squad and the field.
 */
export function createBattle(draft: BattleDraft): Battle {
  const battle = parseDraft(battleSchema, draft);
  // Deploying brings any squad aboard, and a draft that gives the deck no size sets no limit.
  const { width = Infinity, height = Infinity } = draft.deck ?? {};
  for (const squad of battle.squads) {
    const isInPlay = battle.mission.stage !== "setup" && isOnDeck(squad);
    requireSense(squad, isInPlay && !contains({ x: 0, y: 0, width, height }, squad.at));
  }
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

const knownGenerators = new WeakMap<Mission["wrecked"], WeakMap<Deck["marks"], readonly Squad[]>>();

export function generatorsIn({ deck, mission }: Battle): readonly Squad[] {
  if (mission.objective !== "sabotage") return [];
  const byMarks = remembered(knownGenerators, mission.wrecked, () => new WeakMap<Deck["marks"], readonly Squad[]>());
  return remembered(byMarks, deck.marks, () => marksOf(deck, "generator").map((mark) => generatorAt(mark, mission)));
}

/** Every generator shares the one `traits` object, which no real squad does. */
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

export function sumOver<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

export function sizeOf({ models }: SquadData): number {
  let size = 0;
  for (const profile of models) size += livingOf(profile);
  return size;
}

export function survivorsOf({ models }: SquadData): Profile[] {
  return models.filter((profile) => livingOf(profile) > 0);
}

/** A recruit is a plain foot soldier: one wound, and no power weapon (B27). */
export function isRecruitKind({ kind, role, models }: SquadData): boolean {
  const isPlain = ({ wounds, melee }: Profile) => wounds === 1 && (melee === "none" || melee === "blade");
  return kind === "infantry" && role === "troops" && models.every(isPlain);
}

export function fullSizeOf({ models }: SquadData): number {
  return sumOver(models, ({ count }) => count);
}

/** Only a true lone recruit is free (B27). */
export function pointsOf(squad: SquadData): number {
  const isFree = squad.traits.recruit && isRecruitKind(squad) && fullSizeOf(squad) === 1;
  return isFree ? 0 : sumOver(squad.models, ({ count, points }) => count * points);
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

export function enemiesOf({ squads }: Battle, { side }: Squad): Squad[] {
  return squads.filter((other) => other.side !== side && isOnDeck(other));
}

/** The enemies that a squad is still locked with. One that was deleted or destroyed no longer holds it. */
export function opponentsOf(battle: Battle, { status }: Squad): Squad[] {
  if (status.engaged.length === 0) return [];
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

export function assassinationTargetIn(battle: Battle): Squad | undefined {
  return battle.mission.objective === "assassination" ? chiefOf(battle, "defender") : undefined;
}

/** Whether the other side has no right to know where a squad is. */
export function isSecret({ status }: SquadData): boolean {
  return status.hidden || status.place === "reserve";
}

/** For a state that lasts "until the end of its next turn": how many of its own turns must end. */
export function untilNextTurnEnds({ mission }: Battle, { side }: Squad): number {
  return mission.side === side ? 2 : 1;
}

/** Where a squad came on, and falls back to. */
export function entryOf({ status: { entry } }: SquadData): Point {
  return { x: entry.x / 100, y: entry.y / 100 };
}

/** The enemy that a squad names, unless it has no right to know of it. */
export function enemyNamed(battle: Battle, squad: Squad, id: string): Squad | undefined {
  const target = targetIn(battle, id);
  return target && isOnDeck(target) && !isSecret(target) && target.side !== squad.side ? target : undefined;
}
