import { missionSchema } from "../../rules/boarding/mission.ts";
import { linksSchema, type Command } from "../../rules/campaign/link-state.ts";
import { checkBoarding } from "../../rules/campaign/links.ts";
import { deckOfShip } from "../../rules/campaign/ship-deck.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { stageOf } from "../boarding/secrecy.ts";
import { createDeckScene, type Posting } from "../decks/deck-scene.ts";
import { give } from "../orders.ts";
import { attempt, Refused } from "../refusals.ts";
import { readShip } from "../ship/reading.ts";
import { nameOf, shipRefAt, type ShipRef } from "../ship/ship-refs.ts";
import { refusalText, text, warn } from "../text.ts";
import { showToAll } from "./foundry.ts";
import { prepareLinks, linksOf } from "./reading.ts";

/** A scene for the ship in good order, with the chosen squads beside it. */
function buildDeck(shipRef: ShipRef, ship: Ship, squads: readonly Posting[]): Promise<Scene.Implementation> {
  const flags = { mission: missionSchema.parse({ type: "boarding" }), ties: linksSchema.parse({ target: ship.id }) };
  return createDeckScene(deckOfShip(ship), {
    name: text("campaign.deckName", { name: nameOf(shipRef) }),
    flags,
    squads,
  });
}

export async function transfer(scene: Scene.Implementation, command: Command): Promise<boolean> {
  if (game.user.isGM) await prepareLinks(scene);
  const order = { ...command, scene: scene.id };
  return give("campaign", [order]);
}

/** The ship's deck, if it has one that nobody has boarded yet. */
export function readyDeckOf(ship: string): Scene.Implementation | undefined {
  return game.scenes.find((scene) => {
    const links = attempt(() => linksOf(scene));
    return !(links instanceof Refused) && links.target === ship && !links.boarder && stageOf(scene) === "setup";
  });
}

let isBoarding = false;

/**
 * Takes the table to the target's deck, as the fight has left it, and tells whether it did. A deck that is ready has its
 * own squads. Undoing the card leaves the deck in good order.
 */
export async function board(boarder: string, target: string, squads: readonly Posting[] = []): Promise<boolean> {
  const shipRefs = [boarder, target].map(shipRefAt);
  const ships = attempt(() => shipRefs.map((shipRef) => shipRef && readShip(shipRef)));
  const [refusal] = ships instanceof Refused ? [ships.refusal] : checkBoarding(ships[0], ships[1]);
  if (refusal) warn(refusalText(refusal));
  const [shipRef, ship] = [shipRefs[1], ships instanceof Refused ? undefined : ships[1]];
  if (refusal || isBoarding || !shipRef || !ship) return false;
  isBoarding = true;
  try {
    const scene = readyDeckOf(target) ?? (await buildDeck(shipRef, ship, squads));
    const isAboard = await transfer(scene, { type: "board", boarder, target });
    if (isAboard) await showToAll(scene);
    return isAboard;
  } finally {
    isBoarding = false;
  }
}
