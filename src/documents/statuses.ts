import type * as z from "zod";
import { sizeOf } from "../rules/boarding/battle.ts";
import { squadSchema } from "../rules/boarding/schema.ts";
import { isRecord } from "../rules/core/changes.ts";
import { crewSchema } from "../rules/crew/schema.ts";
import { isDestroyed } from "../rules/mass/battle.ts";
import { massSchema } from "../rules/mass/schema.ts";
import { isWreck } from "../rules/ship/performance.ts";
import { shipSchema } from "../rules/ship/schema.ts";
import { isOvercomeNpc } from "./crew/npcs.ts";
import { storedAt } from "./stored.ts";

// The statuses that a token can wear. They are reminders for the table: what the rules track has a marker instead.

/** The one status that the rules read and give. It keeps Foundry's id, which its tracker and modules look for. */
export const OUT = "dead";
const STATUSES = [OUT, "surrendered", "objective", "distress", "jammed", "towed", "suited"];

/** Data that cannot be read is never out. */
function outWhen<Data>(schema: z.ZodType<Data>, isOut: (data: Data) => boolean) {
  return (system: unknown) => {
    const { data } = schema.safeParse(system);
    return data !== undefined && isOut(data);
  };
}

const IS_OUT = new Map([
  ["ship", outWhen(shipSchema.pick({ squadron: true, craft: true, hull: true }), isWreck)],
  ["squad", outWhen(squadSchema, (squad) => squad.models.length > 0 && sizeOf(squad) === 0)],
  ["mass", outWhen(massSchema, isDestroyed)],
  ["crew", outWhen(crewSchema, ({ fate }) => fate === "dead")],
]);

export function isOutByRules(actor: Actor.Implementation | null): boolean {
  return !!actor && (isOvercomeNpc(actor) || !!IS_OUT.get(actor.type)?.(storedAt(actor, "system")));
}

/** The ids of the statuses that are stored on the world's actors and unlinked tokens. */
function statusesInUse(): Set<unknown> {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const effects = [
    ...game.actors.contents.map((actor) => storedAt(actor, "effects")),
    ...tokens.map((token) => storedAt(token, "delta.effects")),
  ];
  return new Set(effects.flat().flatMap((effect) => (isRecord(effect) ? effect.statuses : [])));
}

export function registerStatuses(): void {
  const replaced = CONFIG.statusEffects.filter(({ id }) => !STATUSES.includes(id));
  CONFIG.statusEffects = STATUSES.map((id) => ({
    id,
    name: `DEIMOS.status.${id}`,
    img: `systems/deimos/assets/statuses/${id}.svg`,
  }));
  // One of Foundry's that a token still wears stays in the list, or nobody could take it off.
  Hooks.once("setup", () => {
    const inUse = statusesInUse();
    for (const status of replaced) if (inUse.has(status.id)) CONFIG.statusEffects.push(status);
  });
  // Foundry lights only the statuses that are stored.
  Hooks.on("renderTokenHUD", (hud, element) => {
    if (isOutByRules(hud.object?.actor ?? null))
      element.querySelector(`[data-status-id=${OUT}]`)?.classList.add("active");
  });
}
