import { coverOf, isUnder, type Cover } from "../../presentation/exploration/cover.ts";
import { isUnderWay } from "../../rules/boarding/mission.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { planSchema } from "../../rules/decks/plan.ts";
import { centreAt } from "../boarding/reading.ts";
import { stageOf } from "../boarding/secrecy.ts";
import { cardOf } from "../referee/cards.ts";
import { storedAt } from "../stored.ts";

// These are asked at every refresh of a token, so they read a few values and never the whole deck.

export const EXPLORATION = "flags.deimos.exploration";

export function isExplored(scene: Scene.Implementation | null | undefined): scene is Scene.Implementation {
  return !!scene && isRecord(storedAt(scene, EXPLORATION)) && !storedAt(scene, `${EXPLORATION}.stopped`);
}

export function isFoughtOver(scene: Scene.Implementation): boolean {
  return isUnderWay(stageOf(scene));
}

const covers = new Map<Scene.Implementation, Cover | undefined>();

/** A mission has secrets of its own, and squads that must see where they deploy, so it lifts the cover. */
export function coverOn(scene: Scene.Implementation | null | undefined): Cover | undefined {
  if (!isExplored(scene) || isFoughtOver(scene)) return undefined;
  if (!covers.has(scene)) {
    const plan = planSchema.safeParse(storedAt(scene, "flags.deimos.deck.plan")).data;
    const seen = storedAt(scene, `${EXPLORATION}.seen`);
    covers.set(scene, plan && coverOf(plan, Array.isArray(seen) ? seen.map(String) : []));
  }
  return covers.get(scene);
}

/** Whether a token is in a part of the deck that this user has not been shown. */
export function isCovered(token: TokenDocument.Implementation): boolean {
  const cover = token.isOwner ? undefined : coverOn(token.parent);
  return !!cover && !!token.parent && isUnder(cover, centreAt(token.parent, token, token._source));
}

/** Whether a shift is being written. Its walls, lights and plan arrive apart, and are worth painting only together. */
export function isShifting(): boolean {
  const card = cardOf(game.messages.contents.findLast(({ type }) => type === "card"));
  return card?.status === "applying" && card.changes.some(({ path }) => path === "flags.deimos.deck.plan.shifts");
}

export function watchCovers(): void {
  for (const hook of ["updateScene", "deleteScene"] as const) Hooks.on(hook, () => covers.clear());
}
