import { crewActorAt } from "../../documents/crew/characters.ts";
import type { Card } from "../../documents/referee/cards.ts";
import { storedAt } from "../../documents/stored.ts";
import { actorAt } from "../../documents/viewer.ts";
import type { CardContent, Line } from "../../presentation/core/cards.ts";
import type { Viewer } from "../../presentation/core/viewer.ts";
import { casualtyLine, withoutSquadLosses } from "../../presentation/crew/boarding.ts";
import { healthSchema } from "../../rules/crew/schema.ts";

/** A line for each character that a boarding card wounds, unless they are hidden from this viewer. */
function casualtyLines({ subjects, changes }: Card, viewer: Viewer): Line[] {
  return subjects.flatMap(({ id, name, hidden }) => {
    const actor = crewActorAt(actorAt(id)?.uuid ?? "");
    if (!actor || (hidden && !viewer.sees(id))) return [];
    const after = (key: string) =>
      changes.find(({ document, path }) => document === actor.uuid && path === `system.${key}`)?.after;
    const [wounds, fate] = [after("wounds"), after("fate")];
    const health = (wounds ?? fate) !== undefined && healthSchema.safeParse({ wounds, fate }).data;
    const isUnsettled = storedAt(actor, "system.fate") === "dying";
    return health ? casualtyLine({ ...health, character: actor.uuid, squad: id, name, isUnsettled }, viewer.isGm) : [];
  });
}

/** A boarding card as `narrate` tells it, with what became of the characters. */
export function withCasualties(card: Card, viewer: Viewer, narrate: (card: CardContent) => Line[]): Line[] {
  return [...narrate(withoutSquadLosses(card)), ...casualtyLines(card, viewer)];
}
