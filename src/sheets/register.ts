import { CardMessage } from "./cards/card-message.ts";
import { loadPartials } from "./templates.ts";
import { watchTracker } from "./tracker.ts";

export function registerSheets(): void {
  CONFIG.ChatMessage.documentClass = CardMessage;
  loadPartials("parts", ["field", "choice", "badge", "pips", "gauge", "sheet-top"]);
  watchTracker();
}
