import { missionSchema } from "../../rules/boarding/mission.ts";
import { SIDES } from "../../rules/boarding/vocabulary.ts";
import { readyEntryOf } from "../../rules/campaign/ready-entries.ts";
import { READY_STRATAGEMS, readyForce } from "../../rules/campaign/ready-forces.ts";
import type { MadeDeck } from "../../rules/decks/interior.ts";
import { explorationSchema } from "../../rules/exploration/schema.ts";
import { text } from "../text.ts";
import { createDeckScene, type Posting } from "./deck-scene.ts";
import { loadSamples, standInFor } from "./squads.ts";

export type DeckUse = "readyMission" | "mission" | "exploration";

async function readyPostings(): Promise<Posting[]> {
  const samples = await loadSamples("squads");
  return SIDES.flatMap((side) =>
    readyForce(side)
      .flatMap(({ id }) => samples.filter(({ actor }) => actor.id === readyEntryOf(id)._id))
      .map((sample) => ({ actor: standInFor(sample), side })),
  );
}

/** A second scene of the same deck is numbered. */
function freeName({ plan: { style, seed } }: MadeDeck): string {
  const name = text("decks.maker.name", { style: text(`decks.style.${style}`), seed });
  for (let count = 1; ; count++) {
    const numbered = count === 1 ? name : `${name} (${count})`;
    if (!game.scenes.some((scene) => scene.name === numbered)) return numbered;
  }
}

export async function makeScene(deck: MadeDeck, use: DeckUse): Promise<Scene.Implementation> {
  const name = freeName(deck);
  if (use === "mission") return createDeckScene(deck, { name });
  if (use === "exploration")
    return createDeckScene(deck, { name, flags: { exploration: explorationSchema.parse({}) } });
  const mission = missionSchema.parse({ stratagems: READY_STRATAGEMS });
  return createDeckScene(deck, { name, flags: { mission }, squads: await readyPostings() });
}
