import { PALETTE } from "../../canvas/palette.ts";
import { holdMapTool } from "../../canvas/terrain/glass.ts";
import { announceChange } from "../../documents/refresh.ts";
import { battlefieldOf } from "../../documents/ship/battlefield.ts";
import { hasSquareGrid, mapSizeOf } from "../../documents/ship/grid.ts";
import { editBattlefield, undoEdit } from "../../documents/terrain/editing.ts";
import { boxesOfRegion, boxesOfWalls, patchesOn, settingOf } from "../../documents/terrain/scene.ts";
import { text, warn } from "../../documents/text.ts";
import { say, type Phrase } from "../../presentation/core/text.ts";
import {
  addModifier,
  erase,
  paint,
  randomise,
  removePatch,
  setBand,
  withEnd,
} from "../../presentation/terrain/edits.ts";
import type { Edit } from "../../presentation/terrain/edits.ts";
import { keyedPatches } from "../../presentation/terrain/listing.ts";
import type { Patch } from "../../presentation/terrain/patches.ts";
import { boxesOfStroke, STROKE_SHAPES } from "../../presentation/terrain/strokes.ts";
import { FIELD_KINDS } from "../../rules/battlefields/random.ts";
import { isSame } from "../../rules/core/changes.ts";
import { HIGHEST_NEW_SEED } from "../../rules/core/dice.ts";
import type { Box } from "../../rules/core/geometry.ts";
import { TERRAIN_LOOKS, type Battlefield } from "../../rules/ship/battlefield.ts";
import { commandOf, isRepeat } from "../forms/controls.ts";
import type { Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { battlefieldView, type Choices } from "./battlefield-view.ts";

const TOOLS = [...Object.values(TERRAIN_LOOKS).flat(), "erase"] as const;

const choices: Choices = { tool: undefined, band: { bottom: -1, top: 1 }, shape: "oval", page: 0, seed: undefined };

// The window has a button for each region.
for (const hook of ["createRegion", "updateRegion", "deleteRegion"] as const) Hooks.on(hook, announceChange);

async function edit(make: (field: Battlefield, scene: Scene.Implementation) => Edit | Phrase): Promise<void> {
  const { scene } = canvas;
  if (scene) await editBattlefield(scene, (field) => make(field, scene));
}

/** Paints or erases, with the tool that is held now. */
function applyTool(boxesOn: (scene: Scene.Implementation) => readonly Box[]): Promise<void> {
  const { tool, band } = choices;
  return edit((field, scene) => {
    if (!tool) return say("battlefield.pickFirst");
    const boxes = boxesOn(scene);
    return tool === "erase" ? erase(field, boxes) : paint(field, mapSizeOf(scene), { look: tool, ...band }, boxes);
  });
}

function editPatch(key: string | undefined, make: (field: Battlefield, patch: Patch) => Edit | Phrase): Promise<void> {
  return edit((field, scene) => {
    const patch = keyedPatches(patchesOn(scene)).get(key ?? "");
    return patch ? make(field, patch) : say("battlefield.nothingThere");
  });
}

/** A button's action, given what is typed beside it. */
function pressed(act: (data: DOMStringMap, typed: Record<string, unknown>) => unknown) {
  return async (event: PointerEvent, button: HTMLElement): Promise<void> => {
    if (isRepeat(event)) return;
    const typed = commandOf(button);
    if (typeof typed.problem === "string") warn(typed.problem);
    else await act(button.dataset, typed);
  };
}

function typedBox(typed: Record<string, unknown>): Box {
  return { x: Number(typed.x), y: Number(typed.y), width: Number(typed.width), height: Number(typed.height) };
}

function randomField(name: string | undefined, typed: string): Promise<void> {
  return edit((_field, scene) => {
    const kind = FIELD_KINDS.find((each) => each === name);
    if (!kind || !/^\d{0,9}$/.test(typed)) return say("battlefield.badSeed");
    choices.seed = typed ? Number(typed) : Math.ceil(HIGHEST_NEW_SEED * Math.random());
    return randomise(settingOf(scene), kind, choices.seed);
  });
}

function removeModifier(index: number): Promise<void> {
  const shown = canvas.scene && battlefieldOf(canvas.scene).modifiers?.[index];
  return edit(({ modifiers = [] }) => {
    const place = modifiers.findIndex((modifier) => isSame(modifier, shown));
    return { modifiers: modifiers.filter((_modifier, each) => each !== place) };
  });
}

function holdChosenTool(): void {
  const { scene } = canvas;
  if (!choices.tool || !scene || !hasSquareGrid(scene)) return holdMapTool(undefined);
  holdMapTool({
    colour: choices.tool === "erase" ? PALETTE.refused : PALETTE.course,
    cover: (path) => boxesOfStroke(mapSizeOf(scene), choices.shape, path),
    apply: (boxes) => void applyTool(() => boxes),
  });
}

/** The GM's tools for the viewed scene's terrain (T1), ground (S19), mines and modifiers (T6). */
export class BattlefieldPage extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-ground",
    window: { title: "DEIMOS.ground.title" },
    position: { width: 340 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      holdTool(this: BattlefieldPage, _event: PointerEvent, { dataset }: HTMLElement) {
        choices.tool = TOOLS.find((tool) => tool === dataset.brush && tool !== choices.tool);
        // With a ship selected, a press on another would aim at it, and some of the terrain would be faded.
        if (choices.tool) for (const token of canvas.tokens?.controlled ?? []) token.release();
        void this.render();
      },
      turnPage(this: BattlefieldPage, _event: PointerEvent, { dataset }: HTMLElement) {
        choices.page = Number(dataset.page);
        void this.render();
      },
      placeTyped: pressed((_data, typed) => applyTool(() => [typedBox(typed)])),
      fromWalls: pressed(() => applyTool(boxesOfWalls)),
      fromRegion: pressed(({ region: id = "" }) =>
        applyTool((scene) => {
          const region = scene.regions.get(id);
          return region ? boxesOfRegion(scene, region) : [];
        }),
      ),
      randomField: pressed(({ kind }, { seed }) => randomField(kind, typeof seed === "string" ? seed.trim() : "")),
      removePatch: pressed(({ key }) => editPatch(key, removePatch)),
      addModifier: pressed((_data, typed) => edit((field) => addModifier(field, typed))),
      removeModifier: pressed(({ index }) => removeModifier(Number(index))),
      clearTerrain: pressed(() => edit(() => ({ terrain: [] }))),
      clearMines: pressed(() => edit(() => ({ mines: [] }))),
      undoEdit: () => canvas.scene && undoEdit(canvas.scene),
    },
  };

  override readonly home = "sidebar";

  static override PARTS = { body: { template: templatePath("terrain/battlefield") } };

  protected describe(): object {
    return canvas.scene ? battlefieldView(canvas.scene, choices) : { alerts: [text("battlefield.noScene")] };
  }

  protected override async save({ value, dataset: { field: name, document: key } }: Input): Promise<void> {
    if (name === "ground") return edit(() => ({ ground: value === "" ? null : Number(value) }));
    if (name === "shape") choices.shape = STROKE_SHAPES.find((shape) => shape === value) ?? choices.shape;
    if (name !== "bottom" && name !== "top") return;
    if (key) return editPatch(key, (field, patch) => setBand(field, patch, withEnd(patch, name, Number(value))));
    choices.band = withEnd(choices.band, name, Number(value));
  }

  protected override async _onRender(...args: Parameters<Panel["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    holdChosenTool();
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    choices.tool = undefined;
    holdChosenTool();
  }
}
