import type { Command, Destination } from "../../rules/ship/commands.ts";
import type { Point } from "../../rules/ship/geometry.ts";
import { movesFreely } from "../../rules/ship/helm.ts";
import { give } from "../orders.ts";
import { attempt, Refused } from "../refusals.ts";
import { refusalText, warn } from "../text.ts";
import { combatOf, type Berth } from "./berths.ts";
import { currentIntent, manningOf, order } from "./bridge.ts";
import { facingAt, hasSquareGrid, levelsAt, requireSquareGrid, squareUnder } from "./grid.ts";
import { DEGREES_PER_FACING } from "./grid.ts";
import { readShip } from "./reading.ts";

// In a fight, what a user does to a token by hand becomes a command, and the referee moves the token.

/** Whether this user's drags of the ship are rounded moves with no roll (S18). */
export function isFreeHand(berth: Berth): boolean {
  const ship = attempt(() => readShip(berth));
  return game.user.isGM && (ship instanceof Refused || movesFreely(ship));
}

/** Whether the rules take over this user's moves of the ship. The GM can always get a token off an unusable grid. */
export function isRuled(berth: Berth): boolean {
  const scene = berth.token?.parent;
  return !!scene && !!combatOf(berth) && (hasSquareGrid(scene) || !game.user.isGM);
}

let placings: Command[] = [];

/** Tokens that are dragged together arrive one by one, and share a card. */
function place(command: Command): void {
  if (placings.push(command) > 1) return;
  setTimeout(() => {
    void give("ship", placings);
    placings = [];
  });
}

function steer(berth: Berth, destinationOn: (scene: Scene.Implementation) => Destination): void {
  const refused = attempt(() => {
    const scene = berth.token?.parent;
    if (!scene) return;
    requireSquareGrid(scene);
    const to = destinationOn(scene);
    if (isFreeHand(berth)) place({ type: "place", ship: berth.id, to });
    else void order({ type: "fly", ship: berth.id, to, ...manningOf(berth, readShip(berth), "helm") });
  });
  if (refused instanceof Refused) warn(refusalText(refused.refusal));
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < 1e-6;
}

/** A drag, an arrow key or a new elevation. */
export function steerTo(berth: Berth, token: TokenDocument.Implementation, to: Point & { elevation: number }): void {
  steer(berth, (scene) => {
    const levels = levelsAt(scene, to.elevation);
    const climbs = to.elevation !== token._source.elevation;
    if (climbs && !isWhole(levels)) throw new Refused("altitudeStep", { distance: scene.grid.distance });
    const isDrag = to.x !== token._source.x || to.y !== token._source.y;
    const { facing } = currentIntent();
    return {
      ...squareUnder(scene, token, to),
      ...(climbs && { altitude: Math.round(levels) }),
      ...(isDrag && facing !== undefined && { facing }),
    };
  });
}

/** A rotation key or the mouse wheel. */
export function steerRound(berth: Berth, rotation: number): void {
  steer(berth, () => {
    if (!isWhole(rotation / DEGREES_PER_FACING)) throw new Refused("facingStep");
    return { facing: facingAt(rotation) };
  });
}
