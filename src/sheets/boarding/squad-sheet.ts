import { knows } from "../../documents/sight.ts";
import { systemOf } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { isArmoured, pointsOf } from "../../rules/boarding/battle.ts";
import { gunSchema, profileSchema, squadSchema, type SquadData } from "../../rules/boarding/schema.ts";
import { AREAS, KINDS, MELEE_WEAPONS, ROLES, SIDES, TRAITS } from "../../rules/boarding/vocabulary.ts";
import { WEAPON_RULES, WEAPON_TYPES } from "../../rules/boarding/vocabulary.ts";
import { confirmRemoval } from "../forms/controls.ts";
import { fieldsOf, notesOf, optionsOf, type Option } from "../forms/fields.ts";
import { edit } from "../forms/saving.ts";
import { ActorWindow } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { markersOf } from "./marker-view.ts";
import { say } from "./words.ts";

const SKILLS = ["weaponSkill", "ballisticSkill", "strength"];
const FLESH = [...SKILLS, "toughness", "wounds", "initiative", "attacks", "leadership", "save", "invulnerable"];
const ARMOUR = [...SKILLS, "front", "flank", "rear", "initiative", "attacks"];
const CORRECTIONS = ["hidden", "detected", "fleeing", "immobilised"];

function rosterView(actor: Actor.Implementation, squad: SquadData) {
  const field = fieldsOf(actor);
  const entryField = (list: string, entry: { readonly id: string }) => (key: string, options?: readonly Option[]) => ({
    ...field(`system.${list}[${entry.id}].${key}`, say(`field.${key}`), options, Reflect.get(entry, key)),
    ...([...FLESH, "piercing"].includes(key) && { fullName: say(`fullName.${key}`) }),
  });
  const choose = (key: string, values: readonly string[]) =>
    field(`system.${key}`, say(`field.${key}`), optionsOf(values, `boarding.${key}`));
  return {
    points: say("sheet.points", { points: pointsOf(squad) }),
    nature: [choose("side", SIDES), choose("role", ROLES), choose("kind", KINDS)],
    traits: TRAITS.map((trait) => field(`system.traits.${trait}`, say(`trait.${trait}`))),
    corrections: game.user.isGM ? CORRECTIONS.map((key) => field(`system.status.${key}`, say(`state.${key}`))) : [],
    notes: notesOf(actor),
    models: squad.models.map((profile) => {
      const of = entryField("models", profile);
      return {
        id: profile.id,
        remove: text("sheet.remove", { name: profile.name }),
        name: of("name"),
        muster: ["count", "lost", "hurt", "points", "base"].map((key) => of(key)),
        figures: (isArmoured(squad) ? ARMOUR : FLESH).map((key) => of(key)),
        melee: [of("melee", optionsOf(MELEE_WEAPONS, "boarding.melee")), of("paired")],
        guns: squad.guns
          .filter(({ carrier }) => carrier === profile.id)
          .map((gun) => {
            const its = entryField("guns", gun);
            return {
              id: gun.id,
              remove: text("sheet.remove", { name: gun.name }),
              name: its("name"),
              kinds: [
                its("type", optionsOf(WEAPON_TYPES, "boarding.type")),
                its("area", optionsOf(AREAS, "boarding.area")),
              ],
              figures: ["range", "strength", "piercing", "shots"].map((key) => its(key)),
              rules: WEAPON_RULES.map((rule) => its(rule)),
              summary: WEAPON_RULES.filter((rule) => gun[rule])
                .map((rule) => say(`field.${rule}`))
                .join(" · "),
            };
          }),
      };
    }),
  };
}

function editRoster({ document }: SquadSheet, change: (squad: SquadData) => Partial<SquadData>): Promise<unknown> {
  return edit(document, () => ({ system: change(systemOf(document, squadSchema)) }), say("sheet.models"));
}

export class SquadSheet extends ActorWindow {
  static override DEFAULT_OPTIONS = {
    ...ActorWindow.DEFAULT_OPTIONS,
    position: { width: 720, height: 680 },
    actions: {
      ...ActorWindow.DEFAULT_OPTIONS.actions,
      async addModel(this: SquadSheet) {
        const added = profileSchema.parse({ id: foundry.utils.randomID(), name: say("sheet.newModel") });
        await editRoster(this, ({ models }) => ({ models: [...models, added] }));
      },
      async addGun(this: SquadSheet, _event: PointerEvent, { dataset }: HTMLElement) {
        const added = gunSchema.parse({ id: foundry.utils.randomID(), name: say("sheet.newGun"), carrier: dataset.id });
        await editRoster(this, ({ guns }) => ({ guns: [...guns, added] }));
      },
      async removeEntry(this: SquadSheet, _event: PointerEvent, { dataset: { id } }: HTMLElement) {
        const squad = systemOf(this.document, squadSchema);
        const entry = [...squad.models, ...squad.guns].find((each) => each.id === id);
        if (!entry || !(await confirmRemoval(entry.name))) return;
        await editRoster(this, ({ models, guns }) => ({
          models: models.filter((profile) => profile.id !== id),
          guns: guns.filter((gun) => gun.id !== id && gun.carrier !== id),
        }));
      },
    },
  };

  static override PARTS = { body: { template: templatePath("boarding/sheet") } };

  protected describe(): object {
    const actor = this.document;
    if (!knows(actor)) return { problem: say("sheet.limited") };
    const squad = systemOf(actor, squadSchema);
    const problem = squad.models.length === 0 && say("sheet.empty");
    return { problem, markers: markersOf(squad), roster: rosterView(actor, squad) };
  }
}
