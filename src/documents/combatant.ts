import { standingOfRow } from "./ship/ship-refs.ts";
import { isOutByRules } from "./statuses.ts";
import { sees } from "./viewer.ts";

/** Whatever the rules have put out of the fight shows as defeated in the tracker. */
export class RuledCombatant<Type extends Combatant.SubType> extends Combatant<Type> {
  /** Foundry's tracker, and those of modules, leave out a row that is not visible. */
  override get visible(): boolean {
    if (!game.user.isGM && standingOfRow(this) === "waiting") return false;
    return super.visible && (!this.token || sees(this.token));
  }

  override get isDefeated(): boolean {
    return super.isDefeated || isOutByRules(this.actor);
  }
}
