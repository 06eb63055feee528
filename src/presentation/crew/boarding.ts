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
const SAVES = ["save", "invulnerable"] as const;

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

/** A squad is said to be wiped out, but a character who falls is not dead. */
export function withoutDeaths({ events, subjects }: CardContent): CardContent {
  const characters = subjects.filter(({ labels }) => labels.some(({ id }) => id === CHARACTER_MODEL));
  const isDeath = (event: object) =>
    "type" in event &&
    (event.type === "destroyed" || event.type === "slain") &&
    characters.some(({ id }) => "squad" in event && event.squad === id);
  return { subjects, events: events.filter((event) => !isDeath(event)) };
}

/** A character whom a boarding card has wounded, as it left them. */
export interface Casualty extends Pick<CrewData, "wounds" | "fate"> {
  readonly character: string;
  readonly name: string;
  /** Whether they are dying still. */
  readonly isUnsettled: boolean;
}

/** What the hits came to on the character's own sheet. The GM settles the fate of one who has fallen. */
export function casualtyLine({ character, name, isUnsettled, ...health }: Casualty, isGm: boolean): Line {
  const isToSettle = isGm && isUnsettled && health.fate === "dying";
  return {
    text: joined([name, healthText(health)], " · "),
    tone: "bad",
    isLive: isToSettle,
    buttons: isToSettle ? buttonsFor({ character, group: character }, fateMoves(character, "dying")) : [],
  };
}
