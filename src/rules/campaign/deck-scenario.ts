import { radiusOfLamp, type Deck } from "../boarding/deck.ts";
import { missionSchema, type Mission } from "../boarding/mission.ts";
import { sceneOf } from "../boarding/scene.ts";
import { SIDES, type Side } from "../boarding/vocabulary.ts";
import { readyEntryOf } from "./ready-entries.ts";
import { READY_STRATAGEMS, readyForce } from "./ready-forces.ts";
import { parseScenario, SCENARIO_FORMAT, type Scenario } from "./scenario.ts";
import { waitingSpot } from "./waiting.ts";

/** Where Foundry finds the system's own files. */
export const SYSTEM_PATH = "systems/deimos/";

function piecesOf(deck: Deck, side: Side) {
  return readyForce(side).map(({ id, name, at: _at, ...system }, index) => {
    const { img, size } = readyEntryOf(id);
    const named = { id, name, image: SYSTEM_PATH + img };
    const place = { ...waitingSpot(deck, side, index), width: size, height: size };
    return {
      actor: { type: "squad", ...named, linked: false, player: side === "attacker", system },
      token: { ...named, actor: id, side, ...place, upright: true },
    };
  });
}

/** A deck with the two ready forces, before deployment. The attackers are the players'. */
export function scenarioOfDeck(deck: Deck, name: string, terms: Pick<Mission, "type" | "objective">): Scenario {
  const { grid, backgroundColor, flags } = sceneOf(deck);
  const pieces = SIDES.flatMap((side) => piecesOf(deck, side));
  const scene = {
    id: "deck",
    name,
    width: deck.width,
    height: deck.height,
    grid: { ...grid, type: "gridless" },
    colour: backgroundColor,
    tokens: pieces.map(({ token }) => token),
    walls: deck.walls.map(({ a, b, door, stopsMoves, stopsSight }) => ({
      from: a,
      to: b,
      door,
      stopsMoves,
      stopsSight,
    })),
    lights: deck.lamps.map(({ x, y, grade }) => ({ x, y, dim: radiusOfLamp(grade), bright: radiusOfLamp(grade) / 2 })),
    flags: { deck: flags.deimos.deck, mission: missionSchema.parse({ ...terms, stratagems: READY_STRATAGEMS }) },
  };
  return parseScenario({ format: SCENARIO_FORMAT, name, actors: pieces.map(({ actor }) => actor), scenes: [scene] });
}
