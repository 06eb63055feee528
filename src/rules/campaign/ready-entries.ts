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

/** What the compendium has of a squad besides its data. */
interface Entry {
  readonly _id: string;
  readonly img: string;
  /** Of its token, in inches. */
  readonly size: number;
}

// prettier-ignore
const ENTRIES = new Map<string, Entry>(
  Object.entries({ bow, breachers, captain, commander, engine, lance, patrol, provosts, scouts, stern, torch, walker }),
);

/** For a squad of `readyForce`, by its id. */
export function readyEntryOf(id: string): Entry {
  const entry = ENTRIES.get(id);
  if (!entry) throw new Error(`The ready squad "${id}" has no entry in the compendium`);
  return entry;
}
