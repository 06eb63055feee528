import * as maptool from "../maptool/format/index.ts";
import type { SmallFile } from "../maptool/format/small-files.ts";
import type { Scenario, ScenarioScene } from "../rules/campaign/scenario.ts";
import { isJson } from "./convert.ts";
import { openScenario } from "./files.ts";
import { openAnyFile } from "./maptool-files.ts";

const TITLES = {
  rptok: "Token",
  rpmap: "Map",
  cmpgn: "Campaign",
  mtprops: "Campaign properties",
  mtlib: "Add-on library",
  mtmacro: "Macro",
  mtmacset: "Set of macros",
  mttable: "Table",
};

const titleOf = ({ kind, version }: { kind: keyof typeof TITLES; version: string | null }) =>
  version === null ? TITLES[kind] : `${TITLES[kind]}, saved by MapTool ${version}`;

const namesOf = (items: readonly { name: string }[] = []) => items.map(({ name }) => name);
const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const listed = (title: string, names: readonly string[]) =>
  names.length > 0 ? [`${title} (${names.length}): ${names.join(", ")}`] : [];

/** What `--json` prints, in MapTool's own units. */
function summarise(file: maptool.MapToolFile) {
  const properties = maptool.campaignPropertiesOf(file);
  return {
    kind: file.kind,
    version: file.version,
    maps: maptool.mapsOf(file).map(({ name }) => ({ name })),
    tokens: maptool.tokensOf(file).map(({ name, x, y, facing }) => ({ name, x, y, facing })),
    states: namesOf(properties?.states),
    bars: namesOf(properties?.bars),
  };
}

function describeToken({ name, x, y, facing, layer, states, properties, macros }: maptool.Token): string {
  const details = [
    `at ${x}, ${y}`,
    facing === null ? "no facing" : `facing ${facing}°`,
    layer !== "TOKEN" && `${layer.toLowerCase()} layer`,
    properties.size > 0 && count(properties.size, "property value"),
    macros.length > 0 && count(macros.length, "macro"),
    ...[...states].map(([state, isOn]) => isOn && state),
  ];
  return `  ${name}: ${details.filter(Boolean).join("; ")}`;
}

function describeMap({ name, grid, tokens, walls, blocking, drawingCount }: maptool.GameMap): string[] {
  const areas = Object.values(blocking).flat().length;
  const details = [
    grid.type === "gridless" ? "no grid" : `${grid.type} grid of ${grid.size} px`,
    count(tokens.length, "token"),
    walls.length > 0 && count(walls.length, "wall"),
    areas > 0 && count(areas, "blocking area"),
    drawingCount > 0 && count(drawingCount, "drawing"),
  ];
  return [`Map ${name}: ${details.filter(Boolean).join("; ")}`, ...tokens.map(describeToken)];
}

function describeAddOn({ manifest, files, events, legacyEvents }: maptool.AddOn): string[] {
  const macros = [...files.keys()].filter((path) => path.endsWith(".mts"));
  return [
    `${manifest.name} ${manifest.version} (${manifest.namespace}): ${count(files.size, "file")}; ${count(macros.length, "macro")}`,
    ...listed("Events", namesOf([...events, ...legacyEvents])),
  ];
}

function describe(file: maptool.MapToolFile): string[] {
  const properties = maptool.campaignPropertiesOf(file);
  return [
    titleOf(file),
    ...(file.kind === "rptok" ? [describeToken(file.token)] : []),
    ...(file.kind === "mtlib" ? describeAddOn(file.addOn) : []),
    ...maptool.mapsOf(file).flatMap(describeMap),
    ...listed("Property types", [...(properties?.propertyTypes.keys() ?? [])]),
    ...listed("States", namesOf(properties?.states)),
    ...listed("Bars", namesOf(properties?.bars)),
    ...listed("Add-ons", file.kind === "cmpgn" ? file.addOns.map(({ manifest }) => manifest.namespace) : []),
    ...(file.assets.size > 0 ? [count(file.assets.size, "image")] : []),
  ];
}

function describeSmall({ macros, table }: SmallFile): string[] {
  const lengthOf = (command: string) => count(command === "" ? 0 : command.split("\n").length, "line");
  if (!table)
    return macros.map(({ label, group, command }) => `  ${group && `${group} / `}${label}: ${lengthOf(command)}`);
  const { name, roll, rows } = table;
  return [`${name}: ${count(rows.length, "row")}${roll && `; rolls ${roll}`}`, ...rows.map((row) => `  ${row}`)];
}

function describeScene(scene: ScenarioScene, actorNames: ReadonlyMap<string, string>): string[] {
  const { name, id, width, height, tokens, walls, lights, drawings, labels, terrain = [], objectives } = scene;
  const details = [
    `${width} × ${height} squares`,
    count(tokens.length, "token"),
    walls.length > 0 && count(walls.length, "wall"),
    lights.length > 0 && count(lights.length, "light"),
    drawings.length > 0 && count(drawings.length, "drawing"),
    labels.length > 0 && count(labels.length, "label"),
    terrain.length > 0 && count(terrain.length, "terrain area"),
    objectives && "objectives",
  ];
  const tokenLines = tokens.map((token) => {
    const about = [`at ${token.x}, ${token.y}`, token.side && `side ${token.side}`, token.hidden && "hidden"];
    return `  ${token.name || actorNames.get(token.actor) || token.id}: ${about.filter(Boolean).join("; ")}`;
  });
  return [`Scene ${name || id}: ${details.filter(Boolean).join("; ")}`, ...tokenLines];
}

function inspectScenario({ name, format, actors, items, scenes, tables, images, rules }: Scenario): Inspection {
  const actorNames = new Map(actors.map((actor) => [actor.id, actor.name]));
  const typed = (sheets: Scenario["actors" | "items"]) =>
    sheets.map((each) => `${each.name || each.id} (${each.type})`);
  const tokens = scenes.flatMap((scene) => scene.tokens);
  return {
    summary: {
      kind: "json",
      format,
      name,
      scenes: scenes.map((scene) => ({ name: scene.name })),
      tokens: tokens.map(({ name, actor, x, y, facing }) => ({
        name: name || (actorNames.get(actor) ?? ""),
        x,
        y,
        facing,
      })),
      actors: actors.map(({ name, type }) => ({ name, type })),
    },
    lines: () => [
      name ? `Scenario ${name}` : "Scenario",
      ...scenes.flatMap((scene) => describeScene(scene, actorNames)),
      ...listed("Actors", typed(actors)),
      ...listed("Items", typed(items)),
      ...listed("Tables", namesOf(tables)),
      ...(rules ? ["House rules"] : []),
      ...(images.length > 0 ? [count(images.length, "image")] : []),
    ],
  };
}

interface Inspection {
  readonly summary: object;
  readonly lines: () => string[];
}

export function inspect(path: string): Inspection {
  if (isJson(path)) return inspectScenario(openScenario(path));
  const file = openAnyFile(path);
  if (!("table" in file)) return { summary: summarise(file), lines: () => describe(file) };
  const { kind, version, macros, table } = file;
  return {
    summary: { kind, version, maps: [], tokens: [], states: [], bars: [], macros, table },
    lines: () => [titleOf(file), ...describeSmall(file)],
  };
}
