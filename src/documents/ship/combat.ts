import { give } from "../orders.ts";
import { berthOfToken } from "./berths.ts";

export class ShipCombat<Type extends Combat.SubType> extends Combat<Type> {
  /** Ships roll through the rules (S1). Anything else in the tracker rolls as Foundry does. */
  override async rollInitiative(ids: string | string[], options?: Combat.InitiativeOptions): Promise<this> {
    const shipOf = (id: string) => berthOfToken(this.combatants.get(id)?.token)?.id;
    const all = [ids].flat();
    const commands = all.flatMap((id) => shipOf(id) ?? []).map((ship) => ({ type: "rollInitiative", ship }));
    const others = all.filter((id) => shipOf(id) === undefined);
    if (commands.length > 0) await give("ship", commands);
    return others.length > 0 ? super.rollInitiative(others, options) : this;
  }

  override async startCombat(): Promise<this> {
    await this.rollAll();
    return super.startCombat();
  }
}
