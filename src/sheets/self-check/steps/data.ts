import type * as z from "zod";
import { packDocument } from "../../../documents/campaign/foundry.ts";
import { DISPOSITIONS, GRID_NUMBERS } from "../../../documents/foundry/numbers.ts";
import { fallenDice, unsaved, updateDocument } from "../../../documents/foundry/untyped.ts";
import { backgroundOf } from "../../../documents/foundry/versions.ts";
import { cardOf, cardSchema } from "../../../documents/referee/cards.ts";
import { packCard } from "../../../documents/referee/packing.ts";
import { storedAt } from "../../../documents/stored.ts";
import { isRecord } from "../../../rules/core/changes.ts";
import { STORED_SCHEMAS, STORED_TYPES } from "../../../rules/stored-types.ts";
import { expectFound, expectSame, expectSoon, need, needSolitude } from "../expect.ts";
import { make, type Stage } from "../scratch.ts";

const SCHEMAS: Readonly<Record<string, z.ZodType>> = STORED_SCHEMAS;

type Blank = Actor.Implementation | Item.Implementation;

const blankOf = (stage: Stage, wanted: string) => need(stage.blanks).find(({ type }) => type === wanted);

/** The numbers that the packs and the scenario reader write without asking Foundry. */
function constants(): void {
  const { GRID_TYPES: grids, DOCUMENT_OWNERSHIP_LEVELS: levels } = CONST;
  const { TOKEN_DISPOSITIONS: sides, TOKEN_DISPLAY_MODES: modes } = CONST;
  expectSame("GRID_TYPES", [grids.GRIDLESS, grids.SQUARE, grids.HEXEVENR, grids.HEXEVENQ], Object.values(GRID_NUMBERS));
  expectSame("DOCUMENT_OWNERSHIP_LEVELS", [levels.NONE, levels.OBSERVER, levels.OWNER], [0, 2, 3]);
  expectSame("TOKEN_DISPOSITIONS", [sides.FRIENDLY, sides.NEUTRAL, sides.HOSTILE], [...DISPOSITIONS.values()]);
  expectSame("TOKEN_DISPLAY_MODES", [modes.NONE, modes.HOVER, modes.ALWAYS], [0, 30, 50]);
}

async function defaults(stage: Stage): Promise<void> {
  const blanks = [];
  for (const kind of ["Actor", "Item"] as const) {
    for (const type of Object.keys(STORED_TYPES[kind])) blanks.push(await make(stage, kind, { type }));
  }
  stage.blanks = blanks;
  for (const blank of blanks) {
    expectSame(`${blank.type}: system`, storedAt(blank, "system"), SCHEMAS[blank.type]?.parse({}));
    expectSame(`${blank.type}: img`, blank.img?.includes("systems/deimos/assets/"), true);
    if (blank.type === "crew") expectSame("crew: actorLink", storedAt(blank, "prototypeToken.actorLink"), true);
  }
}

/** The referee reads back what it writes, and takes any difference for a failure. */
async function storage(stage: Stage): Promise<void> {
  const actor = expectFound("crew", blankOf(stage, "crew"));
  const notes = " <a> & b.c\n";
  const value = { none: null, list: [{ empty: {}, none: null }, []], notes };
  await updateDocument(actor, { "system.notes": notes, "flags.deimos.value": { list: [1, 2, 3], none: 0 } });
  await updateDocument(actor, { "flags.deimos.value": value });
  expectSame("flags", storedAt(actor, "flags.deimos.value"), value);
  expectSame("system.notes", storedAt(actor, "system.notes"), notes);

  const change = { document: actor.uuid, path: "a.b", before: null, after: value };
  const card = cardSchema.parse({ events: [value], changes: [change] });
  const rolls = [fallenDice({ sides: 10, faces: [3, 9] })];
  const message = unsaved(ChatMessage.implementation, { type: "card", system: packCard(card), rolls });
  expectSame("card", cardOf(message), card);
  const thrown = message.rolls.map(({ formula, total }) => [formula, total]);
  expectSame("rolls", thrown, [["2d10", 12]]);
}

/** Foundry leaves out of a compendium what it finds invalid, and changes in silence what it can mend. */
async function packs(): Promise<void> {
  const ours = game.packs.filter(({ collection }) => collection.startsWith("deimos."));
  expectFound("game.packs", ours[0]);
  for (const pack of ours) {
    const documents = await pack.getDocuments();
    expectFound(pack.collection, documents[0]);
    expectSame(pack.collection, documents.length, pack.index.size);
    for (const document of documents) {
      const [schema, system] = [SCHEMAS[String(storedAt(document, "type"))], storedAt(document, "system")];
      if (schema) expectSame(document.uuid, system, schema.parse(system));
    }
  }
}

/** Our scenes are stored as version 13 has them, with their walls placed inside the padding that we expect. */
async function packScenes(): Promise<void> {
  const deck = await packDocument("decks", "deckCruiser00000");
  const adventure = await packDocument("adventure", "advDescent000000");
  const scene = expectFound("deck", deck instanceof Scene && deck);
  const lefts = scene.walls.map(({ _source }) => _source.c[0] ?? 0);
  expectSame("deck: padding", scene.dimensions.sceneX, Math.min(...lefts));
  expectSame("deck: colour", backgroundOf(scene).color, "#111b26");
  const first = storedAt(expectFound("adventure", adventure instanceof Adventure && adventure), "scenes.0");
  const _source = expectFound("adventure: scene", isRecord(first) && first);
  expectFound("adventure: picture", backgroundOf({ _source }).src);
}

/** A map from MapTool has a whole hexagon in its top left corner. */
function hexagons(): void {
  const size = 100;
  for (const [name, axis] of [
    ["hex-horizontal", "x"],
    ["hex-vertical", "y"],
  ] as const) {
    const { grid } = unsaved(Scene.implementation, { name, padding: 0, grid: { type: GRID_NUMBERS[name], size } });
    expectSame(name, Math.round(grid.getCenterPoint({ i: 0, j: 0 })[axis]), size / 2);
  }
}

/** A new battle is open to the players. */
async function sharing(stage: Stage): Promise<void> {
  needSolitude();
  const level = CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
  const battle = await make(stage, "Item", { type: "battle", ownership: { default: level } });
  expectSame("ownership.default", storedAt(battle, "ownership.default"), level);
}

async function withSheet({ sheet, type }: Blank, work: (element: HTMLElement) => Promise<void>): Promise<void> {
  const window = expectFound(`${type}: sheet`, sheet instanceof foundry.applications.api.ApplicationV2 && sheet);
  try {
    await window.render({ force: true });
    await work(window.element);
  } finally {
    await window.close({ animate: false });
  }
}

/** Each sheet opens with our styles and words, and shows a change in the very input that it had before. */
async function sheets(stage: Stage): Promise<void> {
  for (const blank of need(stage.blanks)) {
    await withSheet(blank, async (element) => {
      const { type } = blank;
      const input = expectFound(`${type}: name`, element.querySelector<HTMLInputElement>('[data-field="name"]'));
      expectFound(`${type}: styles`, getComputedStyle(input).getPropertyValue("--deimos-accent"));
      expectSame(`${type}: untranslated`, /DEIMOS\.[\w.]+/.exec(element.innerHTML)?.[0], undefined);
      await updateDocument(blank, { name: `${blank.name} 2` });
      await expectSoon(`${type}: name`, () => input.isConnected && input.value, blank.name);
    });
  }
}

/** Foundry's own sheet class hands on an item that is dropped on a ship. */
async function drop(stage: Stage): Promise<void> {
  const [ship, weapon] = [blankOf(stage, "ship"), blankOf(stage, "weapon")];
  const actor = expectFound("ship", ship instanceof Actor && ship);
  await withSheet(actor, async (element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid: weapon?.uuid }));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    expectFound(".window-content", element.querySelector(".window-content")).dispatchEvent(event);
    await expectSoon("items", () => actor.items.size, 1);
  });
}

export const DATA_STEPS = { constants, defaults, storage, packs, packScenes, hexagons, sharing, sheets, drop };
