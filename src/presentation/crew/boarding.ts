import { TRAITS } from "../../rules/boarding/vocabulary.ts";
import {
  CHARACTER_MODEL,
  characterSquad,
  fighterSchema,
  HARM_OF_A_WOUND,
} from "../../rules/campaign/character-squad.ts";
import type { CrewData } from "../../rules/crew/schema.ts";
import type { CardContent, Line } from "../core/cards.ts";
import { joined, say } from "../core/text.ts";
import { buttonsFor, fateMoves } from "./follow-ups.ts";
import { healthText } from "./world.ts";

// A character in a boarding action.

const SKILLS = ["weaponSkill", "ballisticSkill", "strength", "toughness", "wounds", "initiative", "attacks"] as const;
export const SAVES = ["save", "invulnerable"] as const;

/** The profile that a character's approaches give them. */
export function profileView(character: CrewData) {
  const { models, traits } = characterSquad(character, fighterSchema.parse({}), { model: "", gun: "" });
  const figure = (key: (typeof SKILLS | typeof SAVES)[number], value: string) => ({
    label: say(`boarding.field.${key}`),
    name: say(`boarding.fullName.${key}`),
    value,
  });
  return {
    figures: models.flatMap((model) => [
      ...SKILLS.map((key) => figure(key, String(model[key]))),
      ...SAVES.map((key) => figure(key, model[key] ? `${model[key]}+` : "–")),
    ]),
    traits: joined(
      TRAITS.filter((trait) => traits[trait]).map((trait) => say(`boarding.trait.${trait}`)),
      " · ",
    ),
    hint: say("people.profileHint", { wounds: HARM_OF_A_WOUND }),
  };
}

/** The reports of a squad's losses do not suit a character, who has wound levels and does not die of falling. */
export function withoutSquadLosses({ events, subjects }: CardContent): CardContent {
  const characters = subjects.filter(({ labels }) => labels.some(({ id }) => id === CHARACTER_MODEL));
  const isLoss = (event: object) =>
    "type" in event &&
    (event.type === "destroyed" || event.type === "slain" || (event.type === "casualties" && "wounds" in event));
  const isOfCharacter = (event: object) => characters.some(({ id }) => "squad" in event && event.squad === id);
  return { subjects, events: events.filter((event) => !(isLoss(event) && isOfCharacter(event))) };
}

/** A character whom a boarding card has wounded, as it left them. */
export interface Casualty extends Pick<CrewData, "wounds" | "fate"> {
  readonly character: string;
  /** The id that the mission knows them by. */
  readonly squad: string;
  readonly name: string;
  /** Whether they are dying still. */
  readonly isUnsettled: boolean;
}

/** What the hits came to on the character's own sheet. The GM settles the fate of one who has fallen. */
export function casualtyLine({ character, squad, name, isUnsettled, ...health }: Casualty, isGm: boolean): Line {
  const isToSettle = isGm && isUnsettled && health.fate === "dying";
  return {
    text: joined([name, healthText(health)], " · "),
    victim: squad,
    isLive: isToSettle,
    buttons: isToSettle ? buttonsFor({ character, group: character }, fateMoves(character, "dying")) : [],
  };
}
