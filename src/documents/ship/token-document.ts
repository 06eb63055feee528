import { isRefereed } from "../foundry/untyped.ts";
import { berthOfToken } from "./berths.ts";
import { facingAt, rotationOf } from "./grid.ts";
import { isFreeHand, isRuled, steerRound, steerTo } from "./hand-moves.ts";

export class ShipTokenDocument extends TokenDocument {
  protected override async _preUpdate(...args: Parameters<TokenDocument["_preUpdate"]>): Promise<boolean | void> {
    const [changed, options] = args;
    const berth = berthOfToken(this);
    const { rotation } = changed;
    const isTurned = typeof rotation === "number" && rotation !== this._source.rotation;
    if (berth && isTurned && !isRefereed(options) && isRuled(berth)) {
      // Turning an enemy by hand costs nothing, so it needs no card: it only has to end on a facing.
      if (isFreeHand(berth)) changed.rotation = rotationOf(facingAt(rotation));
      else {
        delete changed.rotation;
        steerRound(berth, rotation);
      }
    }
    return super._preUpdate(...args);
  }

  protected override async _preUpdateMovement(
    ...args: Parameters<TokenDocument["_preUpdateMovement"]>
  ): Promise<boolean | void> {
    if ((await super._preUpdateMovement(...args)) === false) return false;
    const [movement, operation] = args;
    const berth = berthOfToken(this);
    if (!berth) return;
    // A drag must never leave a ship between two facings, in a fight or out of one.
    movement.autoRotate = false;
    if (isRefereed(operation) || !isRuled(berth)) return;
    const to = movement.pending.waypoints.at(-1) ?? movement.destination;
    const { x, y, elevation } = this._source;
    // Resizing a token is a movement too, but goes nowhere.
    if (to.x === x && to.y === y && to.elevation === elevation) return;
    if (game.user.isGM && movement.method === "config") return;
    steerTo(berth, this, to);
    return false;
  }

  protected override _onRelatedUpdate(...args: Parameters<TokenDocument["_onRelatedUpdate"]>): void {
    super._onRelatedUpdate(...args);
    this.object?.renderFlags.set({ refreshEffects: true });
  }
}
