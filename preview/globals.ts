/** Everything a system can reach, under Foundry's names. */
import Handlebars from "handlebars";
import * as PIXI from "pixi.js";
import { ApplicationV2, openApplications } from "./applications/application.ts";
import { DialogV2 } from "./applications/dialog.ts";
import { FilePicker } from "./applications/file-picker.ts";
import { FormDataExtended } from "./applications/form-data.ts";
import { HandlebarsApplicationMixin } from "./applications/handlebars-mixin.ts";
import { DocumentSheetConfig } from "./applications/sheet-registry.ts";
import { ActorSheetV2, DocumentSheetV2, ItemSheetV2, JournalSheet } from "./applications/sheets.ts";
import { loadTemplates, renderTemplate } from "./applications/templates.ts";
import { TextEditor } from "./applications/text-editor.ts";
import { canvas, canvasTextStyle, PreciseText } from "./canvas/board.ts";
import { TokenRuler } from "./canvas/ruler.ts";
import { Token, tokenConfig } from "./canvas/token.ts";
import { audio } from "./core/audio.ts";
import { Collection } from "./core/collection.ts";
import * as constants from "./core/constants.ts";
import { isData, type Data } from "./core/data.ts";
import { Hooks } from "./core/hooks.ts";
import { i18n } from "./core/i18n.ts";
import { keybindings } from "./core/keybindings.ts";
import { manifest } from "./core/manifest.ts";
import { isPaused } from "./core/pause.ts";
import { generation, ownUserId } from "./core/session.ts";
import { settings } from "./core/settings.ts";
import { statusConfig } from "./core/statuses.ts";
import { strict } from "./core/strict.ts";
import * as utils from "./core/utils.ts";
import { viewedCombat, world } from "./core/world.ts";
import { DELETE } from "./data/changes.ts";
import * as fields from "./data/fields.ts";
import { TypeDataModel } from "./data/model.ts";
import { diceConfig } from "./dice/random.ts";
import { Roll } from "./dice/roll.ts";
import { Die, NumericTerm, OperatorTerm } from "./dice/terms.ts";
import { Actor } from "./documents/actor.ts";
import { Adventure } from "./documents/adventure.ts";
import { ChatMessage } from "./documents/chat-message.ts";
import { Combat } from "./documents/combat.ts";
import { Combatant } from "./documents/combatant.ts";
import { Macro } from "./documents/macro.ts";
import { packs } from "./documents/packs.ts";
import { AmbientLightDocument, DrawingDocument, TileDocument, WallDocument } from "./documents/plain.ts";
import { Item, JournalEntry, JournalEntryPage, RollTable, Setting, TableResult, User } from "./documents/plain.ts";
import { RegionDocument } from "./documents/region.ts";
import { documentConfigs } from "./documents/registry.ts";
import { Scene } from "./documents/scene.ts";
import { TokenDocument } from "./documents/token.ts";
import { fromUuid, fromUuidSync } from "./documents/uuid.ts";
import { chat } from "./page/chat.ts";
import { notifications } from "./page/notifications.ts";
import { tooltip } from "./page/tooltip.ts";
import { sceneControls } from "./page/scene-controls.ts";
import { Tour, tours } from "./page/tour.ts";
import { tracker } from "./page/tracker.ts";
import { socket } from "./server/socket.ts";

const documents = {
  Actor,
  Adventure,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  RollTable,
  TableResult,
  Scene,
  Setting,
  TokenDocument,
  User,
  WallDocument,
  AmbientLightDocument,
  TileDocument,
  DrawingDocument,
  RegionDocument,
};

/** Makes a tree of plain objects strict at every level. */
function namespace(name: string, members: Data): Data {
  const entries = Object.entries(members).map(([key, value]) => [
    key,
    isData(value) ? namespace(`${name}.${key}`, value) : value,
  ]);
  return strict(name, Object.fromEntries(entries));
}

function createConfig(): Data {
  const config: Data = {
    get statusEffects() {
      return statusConfig.statusEffects;
    },
    set statusEffects(list) {
      statusConfig.statusEffects = list;
    },
    canvasTextStyle,
    Dice: strict("CONFIG.Dice", diceConfig),
    sounds: { dice: "sounds/dice.wav" },
  };
  const extras: Record<string, object> = { Actor: { trackableAttributes: {} }, Token: tokenConfig };
  for (const documentClass of Object.values(documents)) {
    const name = documentClass.documentName;
    const entry = Object.assign(extras[name] ?? {}, { documentClass, dataModels: {} });
    documentConfigs.set(name, entry);
    // Sealed, so that setting something the table would ignore throws as well.
    config[name] = strict(`CONFIG.${name}`, Object.seal(entry));
  }
  return strict("CONFIG", config);
}

export const game = {
  ready: false,
  version: `${generation} (preview table)`,
  audio: strict("game.audio", audio),
  clipboard: strict("game.clipboard", { copyPlainText: (text: string) => navigator.clipboard.writeText(text) }),
  release: strict("game.release", { generation }),
  system: strict("game.system", manifest),
  world: strict("game.world", { id: "preview" }),
  i18n: strict("game.i18n", i18n),
  settings: strict("game.settings", settings),
  keybindings: strict("game.keybindings", keybindings),
  socket: strict("game.socket", socket),
  tooltip: strict("game.tooltip", tooltip),
  tours,
  userId: ownUserId,
  /** No module is installed. */
  modules: new Collection(),
  get user() {
    return world.users.get(ownUserId) ?? null;
  },
  get paused() {
    return isPaused();
  },
  get combat() {
    return viewedCombat();
  },
};

/** Until this is called, reading `game.actors` and its kin throws: they do not exist during `init`. */
export function exposeCollections(): void {
  const { settings: _stored, ...collections } = world;
  Object.assign(game, collections, { packs });
}

export function installGlobals(): void {
  const foundry = {
    abstract: { TypeDataModel },
    applications: {
      api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      apps: { DocumentSheetConfig, FilePicker: { implementation: FilePicker } },
      handlebars: { loadTemplates, renderTemplate },
      instances: openApplications,
      sheets: { ActorSheetV2, ItemSheetV2 },
      ux: { FormDataExtended, TextEditor: { implementation: TextEditor } },
    },
    canvas: { containers: { PreciseText }, placeables: { Token, tokens: { TokenRuler } } },
    data: { fields: { ...fields } },
    dice: { Roll, terms: { Die, NumericTerm, OperatorTerm } },
    documents,
    nue: { Tour },
    utils: { ...utils },
  };
  Object.assign(globalThis, documents, generation >= 14 ? { _del: DELETE } : {}, {
    ...{ PIXI, Handlebars, Roll, canvas, fromUuid, fromUuidSync },
    CONFIG: createConfig(),
    CONST: namespace("CONST", { ...constants }),
    Hooks: strict("Hooks", Hooks),
    foundry: namespace("foundry", foundry),
    game: strict("game", game),
    ui: strict("ui", {
      notifications: strict("ui.notifications", notifications),
      combat: strict("ui.combat", tracker),
      chat: strict("ui.chat", chat),
      controls: strict("ui.controls", sceneControls),
    }),
  });
  DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalSheet);
}
