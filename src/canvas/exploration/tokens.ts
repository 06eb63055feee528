import { isCovered } from "../../documents/exploration/scene.ts";

/** Hides the tokens that are under the cover of a deck. */
export function registerCoveredTokens(): void {
  const Base: typeof foundry.canvas.placeables.Token = CONFIG.Token.objectClass;
  CONFIG.Token.objectClass = class CoveredToken extends Base {
    override get isVisible(): boolean {
      return !isCovered(this.document) && super.isVisible;
    }
  };
}
