import { woundArt } from "../../canvas/crew/markers.ts";
import { isFighting } from "../../documents/boarding/secrecy.ts";
import { crewActorAt, readCharacter, type ThreatDocument } from "../../documents/crew/characters.ts";
import { isNpc } from "../../documents/crew/npcs.ts";
import { selectedShip } from "../../documents/ship/controls.ts";
import { seatsOf } from "../../documents/ship/manning.ts";
import { nameOf, shipRefOfToken } from "../../documents/ship/ship-refs.ts";
import { sees, thisViewer } from "../../documents/viewer.ts";
import { text, written } from "../../documents/text.ts";
import { profileView } from "../../presentation/crew/boarding.ts";
import * as views from "../../presentation/crew/views.ts";
import type { CrewWorld } from "../../presentation/crew/world.ts";
import { suggestedDeal } from "../../rules/crew/characters.ts";
import type { Character } from "../../rules/crew/story.ts";
import { APPROACHES, TRAIT_KINDS, type Approaches } from "../../rules/crew/vocabulary.ts";
import { presented } from "../forms/controls.ts";
import { fieldsOf, optionsOf, partField } from "../forms/fields.ts";
import { shortcutOf } from "../forms/shortcuts.ts";
import { pairingNote } from "../pairings.ts";
import { carriedView } from "../voyage/views.ts";
import { mayBecomeNpc } from "./new-npc.ts";
import { crewWorld } from "./rolling.ts";

// The fields of a character's sheet, and of a threat's.

export function withPortrait(person: { readonly id: string }): object {
  return { ...person, img: crewActorAt(person.id)?.img };
}

/** The presentation's sheet, with Foundry's pictures, form fields and hotbar shortcuts. */
function playView(world: CrewWorld, character: Character): object {
  const viewer = thisViewer();
  const rolls = views.rollsView(world, viewer, character);
  const milestone = views.milestoneView(world, character);
  const approaches = rolls.approaches.map((row) => ({
    ...row,
    shortcut: shortcutOf({ kind: "approach", uuid: character.id, approach: row.approach }),
  }));
  const parts = milestone?.parts.map(({ part, label, value, options }) => {
    const named = options.map((option) => ({ value: option.value, label: written(option.label) }));
    return partField(part, written(label), value, named);
  });
  return {
    rolls: { ...rolls, approaches },
    health: views.healthView(world, viewer, character),
    milestone: milestone && { ...milestone, parts },
    companions: views.companionsView(world, character).map(withPortrait),
    contest: views.openContestView(world, viewer, character.id),
  };
}

function traitFields(actor: Actor.Implementation, { traits }: Character) {
  const field = fieldsOf(actor);
  return {
    traits: traits.map(({ id, kind, name, bonus }) => ({
      id,
      kind: field(`system.traits[${id}].kind`, text("crew.traitKind"), optionsOf(TRAIT_KINDS, "traitKind"), kind),
      name: field(`system.traits[${id}].name`, text("crew.traitName"), undefined, name),
      bonus: field(`system.traits[${id}].bonus`, text("crew.traitBonus"), undefined, bonus),
      remove: text("sheet.remove", { name }),
    })),
    kinds: TRAIT_KINDS.map((kind) => ({ kind, label: text(`crew.add.${kind}`) })),
    // Players change their approaches through milestones.
    ratings:
      game.user.isGM &&
      APPROACHES.map((approach) => field(`system.approaches.${approach}`, text(`approach.${approach}`))),
  };
}

/** The stations that the character holds aboard ships on the viewed scene. */
function stationsOf({ id }: Character) {
  return (canvas.scene?.tokens.filter(sees) ?? []).flatMap((token) => {
    const shipRef = shipRefOfToken(token);
    const station = shipRef && seatsOf(shipRef.actor).find(({ character }) => character === id)?.station;
    if (!shipRef || !station) return [];
    return [{ ship: shipRef.id, label: `${nameOf(shipRef)} · ${text(`stationName.${station}`)}` }];
  });
}

/** At a ship's stations the target is the helm's business, and in a mission that of the squad's orders. */
function isDealtWith(actor: Actor.Implementation, target: TokenDocument.Implementation): boolean {
  if (target.actor === actor || selectedShip()) return true;
  if (!isFighting(target)) return isNpc(target.actor);
  return !!target.parent?.tokens.some((token) => token.actor === actor && isFighting(token));
}

/** `draftOr` gives the deal that the user is trying out, which starts as the one suggested. */
export function crewView(
  actor: Actor.Implementation,
  pages: { readonly open: string | undefined },
  draftOr: (suggested: () => Approaches) => Approaches,
): object {
  const character = readCharacter(actor);
  const world = crewWorld([character.id]);
  const markers = [{ ...woundArt(character.wounds), label: text("crew.wounds") }];
  if (!actor.pack && !actor.testUserPermission(game.user, "OBSERVER")) return { markers, isLimited: true };
  if (!character.dealt) {
    const draft = draftOr(() => suggestedDeal(world.story, character.id));
    return {
      deal: presented(views.dealView(world, character, draft), { game: "crew" }),
      mayBeNpc: mayBecomeNpc(actor),
    };
  }
  return {
    ...presented(playView(world, character), { game: "crew" }),
    ...traitFields(actor, character),
    markers,
    pages,
    isGm: game.user.isGM,
    pairing: pairingNote("crew", (token) => isDealtWith(actor, token)),
    profile: presented(profileView(character)),
    stations: stationsOf(character),
    carried: pages.open === "carried" && carriedView(actor),
  };
}

export function threatFields(threat: ThreatDocument) {
  return (["harm", "clock.value", "clock.max", "revealed"] as const).map((key) =>
    fieldsOf(threat)(`system.${key}`, text(`threat.${key}`)),
  );
}
