import { MarkedToken } from "./canvas/marked-token.ts";
import { registerShipOverlay } from "./canvas/ship/overlay.ts";
import { registerDocuments, startPlay } from "./documents/register.ts";
import { registerSheets } from "./sheets/register.ts";

Hooks.once("init", () => {
  CONFIG.Token.objectClass = MarkedToken;
  registerDocuments();
  registerShipOverlay();
  registerSheets();
});

Hooks.once("ready", () => void startPlay());
