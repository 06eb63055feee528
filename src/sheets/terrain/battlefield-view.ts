import { swatchOf } from "../../canvas/terrain/picture.ts";
import { battlefieldOf, unreadableOn } from "../../documents/ship/battlefield.ts";
import { groundOf, hasSquareGrid } from "../../documents/ship/grid.ts";
import { mayUndo } from "../../documents/terrain/editing.ts";
import { patchesOn, wallsOn } from "../../documents/terrain/scene.ts";
import { refusalText, text, written } from "../../documents/text.ts";
import { altitudeText, signed } from "../../presentation/core/text.ts";
import type { Band } from "../../presentation/terrain/edits.ts";
import { listingOf } from "../../presentation/terrain/listing.ts";
import { STROKE_SHAPES, type StrokeShape } from "../../presentation/terrain/strokes.ts";
import { FIELD_KINDS } from "../../rules/battlefields/random.ts";
import { range } from "../../rules/core/numbers.ts";
import { TERRAIN_KINDS, TERRAIN_LOOKS, type TerrainLook } from "../../rules/ship/battlefield.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE, MODIFIED_ROLLS } from "../../rules/ship/vocabulary.ts";
import { fieldFor, optionsOf, partField, type Field } from "../forms/fields.ts";

/** What the GM has chosen in the window. None of it is saved. */
export interface Choices {
  /** What a drag on the map does, if anything. */
  tool: TerrainLook | "erase" | undefined;
  band: Band;
  shape: StrokeShape;
  page: number;
  /** That of the last random field. */
  seed: number | undefined;
}

const levels = () =>
  range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE).map((level) => ({ value: String(level), label: altitudeText(level) }));

/** `owner` is a patch's key, or blank for the brush. */
function bandFields(band: Band, owner = "", name?: string): Field[] {
  return (["bottom", "top"] as const).map((end) => {
    const label = text(`battlefield.${end}`);
    return { ...fieldFor(name ? `${name} — ${label}` : label, band[end], levels()), path: end, document: owner };
  });
}

function brushView({ tool, band, shape }: Choices) {
  const kinds = TERRAIN_KINDS.map((kind) => ({
    name: text(`battlefield.kind.${kind}`),
    rule: text(`battlefield.rule.${kind}`),
    looks: TERRAIN_LOOKS[kind].map((look) => ({
      look,
      label: text(`battlefield.look.${look}`),
      swatch: swatchOf(look),
      isHeld: look === tool,
    })),
  }));
  const shapes = {
    ...fieldFor(text("battlefield.shape"), shape, optionsOf(STROKE_SHAPES, "battlefield.shapes")),
    path: "shape",
  };
  return { kinds, isErasing: tool === "erase", brushFields: [...bandFields(band), shapes] };
}

function listView(scene: Scene.Implementation, wanted: number) {
  const patches = patchesOn(scene);
  const { page, pages, rows } = listingOf(patches, wanted);
  return {
    title: text("battlefield.list", { total: patches.length }),
    paging: pages > 1 && {
      previous: (page + pages - 1) % pages,
      next: (page + 1) % pages,
      place: `${page + 1} / ${pages}`,
    },
    rows: rows.map(({ key, patch, band, name }) => ({
      key,
      name: written(name),
      band,
      ends: patch.look === "mine" ? [] : bandFields(patch, key, written(name)),
      remove: text("sheet.remove", { name }),
    })),
  };
}

function terrainView(scene: Scene.Implementation, choices: Choices) {
  const typed = { x: 0, y: 0, width: 1, height: 1 };
  return {
    ...brushView(choices),
    fieldKinds: optionsOf(FIELD_KINDS, "battlefield.fields"),
    seed: partField("seed", text("battlefield.seed"), ""),
    lastSeed: choices.seed !== undefined && text("battlefield.lastSeed", { seed: choices.seed }),
    typed: (["x", "y", "width", "height"] as const).map((part) =>
      partField(part, text(`boarding.tools.${part}`), typed[part]),
    ),
    hasWalls: wallsOn(scene).length > 0,
    regions: scene.regions.map(({ id, name }) => ({ id, name })),
    list: listView(scene, choices.page),
  };
}

export function battlefieldView(scene: Scene.Implementation, choices: Choices): object {
  const { mines, modifiers = [] } = battlefieldOf(scene);
  const [count, grounds] = [unreadableOn(scene), [{ value: "", label: text("ground.none") }, ...levels()]];
  return {
    alerts: [
      ...(hasSquareGrid(scene) ? [] : [refusalText({ code: "notSquareGrid" })]),
      ...(count > 0 ? [text("battlefield.unreadable", { count })] : []),
    ],
    terrain: hasSquareGrid(scene) && terrainView(scene, choices),
    ground: { ...fieldFor(text("ground.altitude"), String(groundOf(scene) ?? ""), grounds), path: "ground" },
    modifiersTitle: text("battlefield.modifiers", { total: modifiers.length }),
    modifiers: modifiers.map(({ name, value, on }) => ({
      name,
      effect: `${signed(value)} · ${text(`battlefield.rolls.${on}`)}`,
      remove: text("sheet.remove", { name }),
    })),
    newModifier: [
      partField("name", text("sheet.name"), ""),
      partField("value", text("battlefield.value"), -10),
      partField("on", text("battlefield.on"), "all", optionsOf(MODIFIED_ROLLS, "battlefield.rolls")),
    ],
    hasMines: !!mines,
    mayUndo: mayUndo(scene),
  };
}
