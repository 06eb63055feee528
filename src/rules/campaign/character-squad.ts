import * as z from "zod";
import { sizeOf } from "../boarding/battle.ts";
import { squadSchema, type SquadData } from "../boarding/schema.ts";
import type { Shape } from "../core/fields.ts";
import type { CrewData } from "../crew/schema.ts";
import { CRITICAL_WOUND } from "../crew/vocabulary.ts";

// A character in a boarding action: a squad of one model, whose wounds are the character's own.

const { side, duties, status } = squadSchema.shape;

/** What a token keeps of its part in a mission. A creature's squad has its own side, duties and status. */
export const fighterSchema = z.object({ joins: z.boolean().default(false), side, duties, status });
export type Fighter = Shape<typeof fighterSchema>;

type Health = Pick<CrewData, "wounds" | "fate">;

export const CHARACTER_MODEL = "character";

/** The wound levels that one unsaved wound costs. */
export const HARM_OF_A_WOUND = 2;
const WOUNDS = 1 + CRITICAL_WOUND / HARM_OF_A_WOUND;

/** The model falls exactly when the character would be dying. */
function hurtOf({ wounds }: Health): number {
  return Math.ceil(wounds / HARM_OF_A_WOUND);
}

/** Each point of an approach counts. `names` are those of the model and its gun, in the table's language. */
export function characterSquad(
  character: Health & Pick<CrewData, "approaches">,
  { side, duties, status }: Fighter,
  names: { readonly model: string; readonly gun: string },
): SquadData {
  const { clever, flashy, forceful, quick, careful, sneaky } = character.approaches;
  const model = {
    id: CHARACTER_MODEL,
    name: names.model,
    ...(character.fate === "alive" ? { hurt: hurtOf(character) } : { lost: 1 }),
    points: 60,
    weaponSkill: 2 + flashy,
    ballisticSkill: 2 + careful,
    strength: 2 + forceful,
    initiative: 2 + quick,
    toughness: 4,
    wounds: WOUNDS,
    attacks: 2,
    leadership: 10,
    save: 4,
    invulnerable: clever > 0 ? 7 - clever : 0,
  };
  const gun = { id: "gun", name: names.gun, carrier: model.id, range: 18, piercing: 5, type: "assault", shots: 2 };
  const stealth = { moveThroughCover: sneaky >= 1, stealth: sneaky >= 2, infiltrate: sneaky >= 3 };
  // Whether a character runs is for their player to say.
  const traits = { fearless: true, fragGrenades: true, krakGrenades: true, ...stealth };
  return squadSchema.parse({ side, duties, status, traits, models: [model], guns: [gun] });
}

/** A mission never heals, and never kills: one who falls is dying, and the GM decides (C6). */
export function healthAfter({ wounds, fate }: Health, squad: SquadData): Health {
  if (fate !== "alive") return { wounds, fate };
  if (sizeOf(squad) === 0) return { wounds: CRITICAL_WOUND, fate: "dying" };
  const taken = Math.max(0, (squad.models[0]?.hurt ?? 0) - hurtOf({ wounds, fate }));
  return { wounds: wounds + taken * HARM_OF_A_WOUND, fate };
}
