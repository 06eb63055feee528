import type { Command, Destination } from "../../rules/ship/commands.ts";
import { movesFreely } from "../../rules/ship/helm.ts";
import { give } from "../orders.ts";
import { attempt, Refused } from "../refusals.ts";
import { refusalText, warn } from "../text.ts";
import { gathering, type HandRules, type Waypoint } from "../token-document.ts";
import { berthOfToken, combatOf, type Berth } from "./berths.ts";
import { currentIntent, manningOf, order } from "./bridge.ts";
import { facingAt, hasSquareGrid, levelsAt, requireSquareGrid, rotationOf, squareUnder } from "./grid.ts";
import { DEGREES_PER_FACING } from "./grid.ts";
import { readShip } from "./reading.ts";

/** Whether this user's drags of the ship are rounded moves with no roll (S18). */
export function isFreeHand(berth: Berth): boolean {
  const ship = attempt(() => readShip(berth));
  return game.user.isGM && (ship instanceof Refused || movesFreely(ship));
}

const gather = gathering<Command>();

function steer(berth: Berth, destinationOn: (scene: Scene.Implementation) => Destination): void {
  const refused = attempt(() => {
    const scene = berth.token?.parent;
    if (!scene) return;
    requireSquareGrid(scene);
    const to = destinationOn(scene);
    if (isFreeHand(berth)) gather({ type: "place", ship: berth.id, to }, (commands) => give("ship", commands));
    else void order({ type: "fly", ship: berth.id, to, ...manningOf(berth, readShip(berth), "helm") });
  });
  if (refused instanceof Refused) warn(refusalText(refused.refusal));
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < 1e-6;
}

/** A drag, an arrow key or a new elevation. */
function steerTo(berth: Berth, token: TokenDocument.Implementation, to: Waypoint): void {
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
function steerRound(berth: Berth, rotation: number): void {
  steer(berth, () => {
    if (!isWhole(rotation / DEGREES_PER_FACING)) throw new Refused("facingStep");
    return { facing: facingAt(rotation) };
  });
}

export const shipHands: HandRules = {
  /** The GM can always get a token off an unusable grid. */
  isRuled(token) {
    const berth = berthOfToken(token);
    return !!berth && !!token.parent && !!combatOf(berth) && (hasSquareGrid(token.parent) || !game.user.isGM);
  },
  move(token, path) {
    const [berth, to, { x, y, elevation }] = [berthOfToken(token), path.at(-1), token._source];
    // Resizing a token is a movement too, but goes nowhere.
    if (!berth || !to || (to.x === x && to.y === y && to.elevation === elevation)) return false;
    steerTo(berth, token, to);
    return true;
  },
  turn(token, rotation) {
    const berth = berthOfToken(token);
    // Turning an enemy by hand costs nothing, so it needs no card: it only has to end on a facing.
    if (!berth || isFreeHand(berth)) return rotationOf(facingAt(rotation));
    steerRound(berth, rotation);
    return undefined;
  },
};
