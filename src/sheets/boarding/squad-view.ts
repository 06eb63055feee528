import { badgeOf } from "../../canvas/boarding/markers.ts";
import { systemOf } from "../../documents/stored.ts";
import { refusalText, text } from "../../documents/text.ts";
import { knows } from "../../documents/viewer.ts";
import { markersOf } from "../../presentation/boarding/markers.ts";
import type { KeyUnder } from "../../presentation/core/text.ts";
import { SAVES } from "../../presentation/crew/boarding.ts";
import { isArmoured, pointsOf } from "../../rules/boarding/battle.ts";
import { squadProblems } from "../../rules/boarding/squad-problems.ts";
import { squadSchema } from "../../rules/boarding/schema.ts";
import type { Gun, Profile, SquadData } from "../../rules/boarding/schema.ts";
import * as vocabulary from "../../rules/boarding/vocabulary.ts";
import { presented } from "../forms/controls.ts";
import { fieldsOf, optionsOf, type Option } from "../forms/fields.ts";
import { strengthView } from "../voyage/strength.ts";

// The fields of a squad's sheet.

const SKILLS = ["weaponSkill", "ballisticSkill", "strength"] as const;
const FLESH = [...SKILLS, "toughness", "wounds", "initiative", "attacks", "leadership", ...SAVES] as const;
const ARMOUR = [...SKILLS, "front", "flank", "rear", "initiative", "attacks"] as const;
const ABBREVIATED = [...FLESH, "piercing"] as const;
const CORRECTIONS = ["hidden", "detected", "fleeing", "immobilised"] as const;

type FieldMaker = ReturnType<typeof fieldsOf>;

/** Makes the fields of one entry of a list. */
function entryFields<Entry extends Profile | Gun>(field: FieldMaker, list: "models" | "guns", entry: Entry) {
  return (key: keyof Entry & KeyUnder<"boarding.field">, options?: readonly Option[]) => {
    const name: KeyUnder<"boarding.field"> = key;
    const short = ABBREVIATED.find((each) => each === name);
    return {
      ...field(`system.${list}[${entry.id}].${name}`, text(`boarding.field.${name}`), options, entry[key]),
      ...(short && { fullName: text(`boarding.fullName.${short}`) }),
    };
  };
}

function gunView(field: FieldMaker, gun: Gun) {
  const of = entryFields(field, "guns", gun);
  const types = optionsOf(vocabulary.WEAPON_TYPES, "boarding.type");
  const areas = optionsOf(vocabulary.AREAS, "boarding.area");
  return {
    id: gun.id,
    remove: text("sheet.remove", { name: gun.name }),
    name: of("name"),
    kinds: [of("type", types), of("area", areas)],
    figures: (["range", "strength", "piercing", "shots"] as const).map((key) => of(key)),
    rules: vocabulary.WEAPON_RULES.map((rule) => of(rule)),
    summary: vocabulary.WEAPON_RULES.flatMap((rule) => (gun[rule] ? text(`boarding.field.${rule}`) : [])).join(" · "),
  };
}

function profileView(field: FieldMaker, squad: SquadData, profile: Profile) {
  const of = entryFields(field, "models", profile);
  return {
    id: profile.id,
    remove: text("sheet.remove", { name: profile.name }),
    name: of("name"),
    numbers: (["count", "lost", "hurt", "points", "base"] as const).map((key) => of(key)),
    figures: (isArmoured(squad) ? ARMOUR : FLESH).map((key) => of(key)),
    melee: [of("melee", optionsOf(vocabulary.MELEE_WEAPONS, "boarding.melee")), of("paired")],
    guns: squad.guns.filter(({ carrier }) => carrier === profile.id).map((gun) => gunView(field, gun)),
  };
}

function rosterView(actor: Actor.Implementation, squad: SquadData) {
  const field = fieldsOf(actor);
  const corrections = game.user.isGM ? CORRECTIONS : [];
  return {
    points: text("boarding.sheet.points", { points: pointsOf(squad) }),
    nature: [
      field("system.side", text("boarding.field.side"), optionsOf(vocabulary.SIDES, "boarding.side")),
      field("system.role", text("boarding.field.role"), optionsOf(vocabulary.ROLES, "boarding.role")),
      field("system.kind", text("boarding.field.kind"), optionsOf(vocabulary.KINDS, "boarding.kind")),
    ],
    problems: squadProblems({ ...squad, name: actor.name }).map(refusalText),
    traits: vocabulary.TRAITS.map((trait) => field(`system.traits.${trait}`, text(`boarding.trait.${trait}`))),
    corrections: corrections.map((key) => field(`system.status.${key}`, text(`boarding.state.${key}`))),
    models: squad.models.map((profile) => profileView(field, squad, profile)),
  };
}

export function squadView(actor: Actor.Implementation): object {
  if (!knows(actor)) return { problem: text("boarding.sheet.limited") };
  const squad = systemOf(actor, squadSchema);
  const problem = squad.models.length === 0 && text("boarding.sheet.empty");
  return {
    problem,
    ...presented({ markers: markersOf(squad).map(badgeOf) }),
    strength: strengthView(actor),
    roster: rosterView(actor, squad),
  };
}
