// What is lost between a scenario and Foundry's documents. MapTool's own losses are found by its converters.
import type { Scenario, ScenarioScene } from "../../rules/campaign/scenario.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { STORED_SCHEMAS } from "../../rules/stored-types.ts";
import { houseRules } from "../house-rules.ts";
import { storedAt, type Sourced } from "../stored.ts";
import { erasedLayersOf, plainDrawingsOf } from "./drawing-data.ts";
import { gridSizeFor } from "./grid-size.ts";
import { hasPlayer, isForPlainToken, unknownOwnersOf } from "./owners.ts";
import { isRollable } from "./roll-tables.ts";
import { numberAt, textAt } from "./stored-values.ts";

// Each list names what is concerned, under the key of `exchange.omitted` that says what is lost.
export type Omission = keyof ReturnType<typeof omittedOnImport> | keyof ReturnType<typeof omittedFromScene>;

function namesOf<Part extends { readonly name: string }>(parts: readonly Part[], test: (part: Part) => unknown) {
  return [...new Set(parts.filter(test).map(({ name }) => name || "?"))];
}

function hasScaledTexture(scene: ScenarioScene): boolean {
  const growth = gridSizeFor(scene.grid.size) / scene.grid.size;
  return [scene.texture, ...plainDrawingsOf(scene).map(({ fill }) => fill?.texture)].some(
    (one) => one && one.scale * growth !== 1,
  );
}

/** The scenario's actors have their tokens' owners already. */
export function omittedOnImport({ scenes, actors, tables, rules }: Scenario, fileName: string) {
  const tokens = scenes.flatMap((scene) => scene.tokens);
  return {
    unknownOwners: [...new Set([...actors, ...tokens].flatMap(unknownOwnersOf))],
    players: namesOf(actors, (actor) => (actor.player || isForPlainToken(actor)) && !hasPlayer(actor)),
    ownedScenery: namesOf(tokens, (token) => !token.actor && hasPlayer(token)),
    ownersOnly: namesOf(tokens, ({ ownersOnly }) => ownersOnly),
    sightTypes: [...new Set(tokens.flatMap(({ sight, sightType }) => (sight !== false && sightType) || []))],
    fogWithoutVision: namesOf(scenes, ({ fog, vision }) => fog && !vision),
    visionWithoutFog: namesOf(scenes, ({ fog, vision }) => fog === false && vision),
    erasers: namesOf(scenes, (scene) => erasedLayersOf(scene).length > 0),
    strokeTextures: namesOf(scenes, (scene) => plainDrawingsOf(scene).some(({ stroke }) => stroke?.texture)),
    textureScale: namesOf(scenes, hasScaledTexture),
    formulas: tables.flatMap((table) =>
      table.formula.trim() && !isRollable(table) ? `${table.name} · ${table.formula}` : [],
    ),
    rules: rules && !isSame(rules, houseRules()) ? [fileName] : [],
  };
}

function isSet(document: Sourced, path: string): boolean {
  const value = storedAt(document, path);
  return isRecord(value) || Array.isArray(value) ? Object.keys(value).length > 0 : !!value;
}

const hasAny = (document: Sourced, ...paths: string[]) => paths.some((path) => isSet(document, path));
const isCone = (document: Sourced, path: string) => numberAt(document, `${path}.angle`) % 360 !== 0;

const isSpecialLight = (document: Sourced, path: string) =>
  isCone(document, path) || hasAny(document, `${path}.animation.type`, `${path}.negative`);

/** A scenario's wall stops light with sight, wholly, from both sides. */
function isSpecialWall(wall: Sourced): boolean {
  const sight = numberAt(wall, "sight");
  return isSet(wall, "dir") || ![0, 20].includes(sight) || numberAt(wall, "light") !== sight;
}

function hasSpecialArt(piece: Sourced): boolean {
  const isScaled = ["X", "Y"].some((axis) => Math.abs(numberAt(piece, `texture.scale${axis}`, 1)) !== 1);
  return isScaled || !["", "#ffffff"].includes(textAt(piece, "texture.tint")) || isSet(piece, "ring.enabled");
}

const hasSpecialSight = (token: Sourced) =>
  isCone(token, "sight") ||
  !["", "basic"].includes(textAt(token, "sight.visionMode")) ||
  isSet(token, "detectionModes");

const isStyled = (drawing: Sourced) =>
  isSet(drawing, "bezierFactor") || (isSet(drawing, "text") && isSet(drawing, "rotation"));

/** A scenario's token, like MapTool's, shows its name to all who see it. */
function hasHiddenName(token: TokenDocument.Implementation): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const mode = numberAt(token, "displayName");
  return mode !== HOVER && mode !== ALWAYS && !token.actor?.hasPlayerOwner;
}

export function omittedFromScene(scene: Scene.Implementation) {
  const when = (isLost: boolean) => (isLost ? [scene.name] : []);
  const tokens = scene.tokens.contents;
  return {
    mapNotes: when(hasAny(scene, "notes", "journal")),
    sounds: when(hasAny(scene, "sounds", "playlist")),
    regions: when(hasAny(scene, "regions", "templates")),
    levels: when(hasAny(scene, "levels.1", "foreground", "levels.0.foreground.src")),
    weather: when(hasAny(scene, "weather", "fog.overlay", "levels.0.fog.src")),
    dusk: when(numberAt(scene, "environment.darknessLevel") % 1 !== 0),
    explored: when(isSet(scene, "tokenVision")),
    specialWalls: when(scene.walls.some(isSpecialWall)),
    overheadTiles: when(scene.tiles.some((tile) => numberAt(tile, "elevation") > 0)),
    drawingStyles: when(scene.drawings.some(isStyled)),
    specialLights: [
      ...when(scene.lights.some((light) => isSpecialLight(light, "config"))),
      ...namesOf(tokens, (token) => isSpecialLight(token, "light")),
    ],
    specialArt: [...when(scene.tiles.some(hasSpecialArt)), ...namesOf(tokens, hasSpecialArt)],
    hiddenNames: namesOf(tokens, hasHiddenName),
    specialSight: namesOf(tokens, hasSpecialSight),
    effects: namesOf(tokens, ({ actor }) => actor && isSet(actor, "effects")),
    otherActors: namesOf(tokens, ({ actor }) => actor && !(actor.type in STORED_SCHEMAS)),
  };
}
