import type { Visibility } from "../referee/requests.ts";

// Every difference between Foundry 13 and 14 is in this file.

const VISIBILITIES: Readonly<Record<string, Visibility>> = {
  publicroll: "public",
  gmroll: "private",
  blindroll: "blind",
  selfroll: "self",
  public: "public",
  ic: "public",
  gm: "private",
  blind: "blind",
  self: "self",
};

/** Who this user has chosen to show rolls to. A mode that we cannot read never means public. */
export function chosenVisibility(): Visibility {
  const mode =
    game.release.generation < 14 ? game.settings.get("core", "rollMode") : game.settings.get("core", "messageMode");
  return VISIBILITIES[String(mode)] ?? "private";
}
