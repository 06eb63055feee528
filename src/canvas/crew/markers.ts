import { readCharacter } from "../../documents/crew/characters.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { storedAt } from "../../documents/stored.ts";
import { characterMarkers, npcMarkers, type CharacterMarker, type NpcMarker } from "../../presentation/crew/markers.ts";
import { threatSchema } from "../../rules/crew/schema.ts";
import { CROSS, pictured, type Art, type Badges, type Pictures } from "../marker-art.ts";
import { PALETTE } from "../palette.ts";
import { SHAPES } from "../shapes.ts";

export function woundArt(wounds: number): Art {
  return { path: SHAPES.disc, colour: PALETTE.damage, numeral: String(wounds) };
}

const PICTURES: Pictures<CharacterMarker["kind"]> = {
  wounds: (wounds) => ["bottomLeft", woundArt(wounds)],
  dying: () => ["bottomRight", { path: SHAPES.diamond, colour: PALETTE.faults, numeral: "!" }],
  dead: () => ["middle", CROSS],
};

export function crewBadges({ actor }: TokenDocument.Implementation): Badges {
  const character = actor && attempt(() => readCharacter(actor));
  return !character || character instanceof Refused ? {} : pictured(characterMarkers(character), PICTURES);
}

export const CRESCENT: Art = { path: "M62 6A45 45 0 1 0 94 66A36 36 0 0 1 62 6Z", colour: PALETTE.shield };

const NPC_PICTURES: Pictures<NpcMarker["kind"]> = {
  clock: (left) => ["bottomRight", { path: SHAPES.hexagon, colour: PALETTE.damage, numeral: String(left) }],
  secret: () => ["topLeft", CRESCENT],
  overcome: () => ["middle", CROSS],
};

export function npcBadges(actor: Actor.Implementation): Badges {
  const threat = threatSchema.safeParse(storedAt(actor, "system")).data;
  return threat ? pictured(npcMarkers(threat), NPC_PICTURES) : {};
}
