import bow from "../../../packs/squads/bow.json" with { type: "json" };
import breachers from "../../../packs/squads/breachers.json" with { type: "json" };
import captain from "../../../packs/squads/captain.json" with { type: "json" };
import commander from "../../../packs/squads/commander.json" with { type: "json" };
import engine from "../../../packs/squads/engine.json" with { type: "json" };
import lance from "../../../packs/squads/lance.json" with { type: "json" };
import patrol from "../../../packs/squads/patrol.json" with { type: "json" };
import provosts from "../../../packs/squads/provosts.json" with { type: "json" };
import scouts from "../../../packs/squads/scouts.json" with { type: "json" };
import stern from "../../../packs/squads/stern.json" with { type: "json" };
import torch from "../../../packs/squads/torch.json" with { type: "json" };
import walker from "../../../packs/squads/walker.json" with { type: "json" };
import cruiser from "../../../packs/decks/cruiser.json" with { type: "json" };
import { createBattle, type Battle, type Squad } from "../boarding/battle.ts";
import { deckSchema, type Deck } from "../boarding/deck.ts";
import type { Mission } from "../boarding/mission.ts";
import { squadSchema } from "../boarding/schema.ts";
import type { Side } from "../boarding/vocabulary.ts";

// The compendium's files are the one definition of these squads. A bundle that imports this holds them, so load it lazily.

type Language = "en" | "fr";
type Named = { readonly name: Readonly<Record<Language, string>> };
type Source = Named & { readonly system: { readonly models: readonly Named[]; readonly guns: readonly Named[] } };

/** By id, in the order in which reserves come on. */
const FORCES: Readonly<Record<Side, Readonly<Record<string, Source>>>> = {
  attacker: { captain, scouts, lance, torch, breachers, walker },
  defender: { commander, patrol, bow, stern, engine, provosts },
};

export const READY_STRATAGEMS: Mission["stratagems"] = {
  attacker: ["elite", "giant"],
  defender: ["overwatch", "ambush"],
};

/** One side's 1,000 points, before deployment. */
export function readyForce(side: Side, language: Language = "en"): Squad[] {
  const named = (part: Named) => ({ ...part, name: part.name[language] });
  return Object.entries(FORCES[side]).map(([id, { name, system }]) => ({
    ...squadSchema.parse({ ...system, models: system.models.map(named), guns: system.guns.map(named) }),
    id,
    name: name[language],
    at: { x: 0, y: 0 },
  }));
}

export function readyDeck(): Deck {
  return deckSchema.parse(cruiser.deck);
}

/** Both ready forces with their stratagems, before deployment. */
export function readyBattle(
  terms: Pick<Mission, "type" | "objective">,
  deck: Deck = readyDeck(),
  language: Language = "en",
): Battle {
  const { mission } = createBattle({ squads: [], mission: terms });
  const squads = [...readyForce("attacker", language), ...readyForce("defender", language)];
  return { deck, squads, mission: { ...mission, stratagems: READY_STRATAGEMS } };
}
