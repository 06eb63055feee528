import { api } from "./api.ts";
import { announceCommands } from "./hooks.ts";
import { acceptShortcuts } from "./hotbar.ts";

export function registerApi(): void {
  Object.assign(game, { deimos: api });
  announceCommands();
  acceptShortcuts();
}
