import { registerPartials } from "../templates.ts";

export function registerVoyage(): void {
  registerPartials("voyage", ["strength"]);
}
