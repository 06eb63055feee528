/* global CONFIG, Hooks, Actor, foundry */
const { NumberField, StringField, ArrayField, ObjectField } = foundry.data.fields;
const { api, apps, sheets } = foundry.applications;

class Pawn extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return {
      health: new NumberField({ required: true, nullable: false, integer: true, min: 0, initial: 5 }),
      mood: new StringField({ required: true, choices: ["calm", "cross"], initial: "calm" }),
      marks: new ArrayField(new NumberField()),
      notes: new ObjectField(),
    };
  }
}

class PawnSheet extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
  static DEFAULT_OPTIONS = { classes: ["pawn"], position: { left: 10, top: 60 }, form: { submitOnChange: true } };
  static PARTS = { body: { template: "systems/fixture/sheet.hbs" } };
}

Hooks.once("init", () => {
  CONFIG.Actor.dataModels.pawn = Pawn;
  apps.DocumentSheetConfig.registerSheet(Actor, "fixture", PawnSheet, { types: ["pawn"], makeDefault: true });
});
