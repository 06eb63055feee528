import { registerActors } from "./actor.ts";
import { registerCopyNumbers } from "./copies.ts";
import { dataModelOf } from "./foundry/data-models.ts";
import { registerHouseRules } from "./house-rules.ts";
import { referee } from "./referee/foundry.ts";
import { storedCardSchema } from "./referee/packing.ts";
import { watchForChanges } from "./refresh.ts";
import { registerStoredDocuments } from "./stored-documents.ts";

export function registerDocuments(): void {
  // A card is never repaired, so its values are checked only when it is read.
  Object.assign(CONFIG.ChatMessage.dataModels, { card: dataModelOf(storedCardSchema, (card) => "packed" in card) });
  registerStoredDocuments();
  registerActors();
  registerHouseRules();
  registerCopyNumbers();
  watchForChanges();
  Hooks.once("ready", () => void referee.start());
}
