const RULE_SETS = "ship|crew|boarding|mass";
/** The command line plays boarding actions with the compendium's own squads and deck. */
const READY_FORCES = "^packs/(squads/\\w+|decks/cruiser)\\.json$";

/** Forbids a folder every import from this repository but those of the listed folders. */
function mayOnlyImport(name, from, allowed) {
  return {
    name,
    severity: "error",
    from: { path: from },
    to: { pathNot: [...allowed, "node_modules/"], dependencyTypesNot: ["core"] },
  };
}

const layer = (name, ...below) =>
  mayOnlyImport(`${name}-imports-downward`, `^src/${name}/`, [
    `^src/(${[name, ...below].join("|")})/`,
    "^system\\.json$",
  ]);

export default {
  forbidden: [
    layer("sheets", "canvas", "documents", "presentation", "rules"),
    layer("canvas", "documents", "presentation", "rules"),
    mayOnlyImport("documents-imports-downward", "^src/documents/(?!exchange/)", [
      "^src/(documents|presentation|rules)/",
      "^system\\.json$",
    ]),
    mayOnlyImport("exchange-imports-downward", "^src/documents/exchange/", ["^src/(documents|maptool|rules)/"]),
    {
      name: "exchange-loads-lazily",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/documents/exchange/" },
      to: { path: "^src/documents/exchange/", dependencyTypesNot: ["dynamic-import", "type-only"] },
    },
    layer("cli", "maptool", "presentation", "rules"),
    layer("maptool", "presentation", "rules"),
    mayOnlyImport("presentation-imports-downward", "^src/presentation/", [
      "^src/(presentation|rules)/",
      "^lang/en\\.json$",
    ]),
    mayOnlyImport("rules-imports-downward", "^src/rules/", ["^src/rules/", "^system\\.json$", READY_FORCES]),
    mayOnlyImport("maptool-format-knows-no-game", "^src/maptool/format/", ["^src/maptool/format/"]),
    mayOnlyImport("core-stands-alone", "^src/rules/core/", ["^src/rules/core/"]),
    mayOnlyImport("rule-sets-import-only-core", `^src/rules/(${RULE_SETS})/`, [
      "^src/rules/(core|$1)/",
      "^src/rules/decks/(outline|plan)\\.ts$",
    ]),
    mayOnlyImport("source-imports-only-source", "^src/", [
      "^src/",
      "^system\\.json$",
      "^lang/en\\.json$",
      READY_FORCES,
    ]),
    {
      name: "preview-knows-no-game",
      severity: "error",
      from: { path: "^preview/" },
      to: { path: "^src/" },
    },
    {
      name: "node-only-in-the-command",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/cli/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "foundry-supplies-these-globals",
      severity: "error",
      from: { path: "^src/" },
      to: { path: "node_modules/(pixi\\.js|@pixi|handlebars)/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    // Foundry's types are for the compiler alone.
    exclude: { path: "foundry-vtt-types" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
