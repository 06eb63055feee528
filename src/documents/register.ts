import "./foundry/configuration.ts";
import { dataModelOf } from "./foundry/data-models.ts";
import { registerHouseRules } from "./house-rules.ts";
import { cardSchema } from "./referee/cards.ts";
import { registerGame } from "./referee/games.ts";
import { startRelay } from "./referee/relay.ts";
import { watchForChanges } from "./refresh.ts";
import { ShipCombat, ShipCombatant } from "./ship/combat.ts";
import { shipGame } from "./ship/game.ts";
import { ShipTokenDocument } from "./ship/token-document.ts";
import { catchUp, followTurnOrder } from "./ship/turn-order.ts";
import { registerStoredDocuments } from "./stored-documents.ts";

export function registerDocuments(): void {
  Object.assign(CONFIG.ChatMessage.dataModels, { card: dataModelOf(cardSchema) });
  CONFIG.Combat.documentClass = ShipCombat;
  CONFIG.Combatant.documentClass = ShipCombatant;
  CONFIG.Token.documentClass = ShipTokenDocument;
  registerStoredDocuments();
  registerHouseRules();
  registerGame("ship", shipGame);
  watchForChanges();
}

export async function startPlay(): Promise<void> {
  followTurnOrder();
  await startRelay();
  await catchUp();
}
