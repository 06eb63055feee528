import type * as z from "zod";
import { changesBetween, type Change } from "../../rules/core/changes.ts";
import { goodSchema } from "../../rules/core/goods.ts";
import { malformed } from "../../rules/core/protocol.ts";
import { checkRoomFor, withGoods } from "../../rules/voyage/goods.ts";
import { Refused } from "../refusals.ts";
import { actorAt } from "../viewer.ts";
import { isHolder, readHolder } from "./reading.ts";

/** What another game's card writes to give goods to a character or to a ship's hold. Throws if there is no room. */
export function changesOfFind(holder: string, find: z.input<typeof goodSchema>): Change[] {
  const [actor, good] = [actorAt(holder), goodSchema.safeParse(find)];
  if (!isHolder(actor)) throw new Refused({ code: "voyage.noHolder" });
  if (!good.success) throw new Refused(malformed(good.error));
  const { goods } = readHolder(actor);
  const [refusal] = checkRoomFor(goods, good.data);
  if (refusal) throw new Refused(refusal);
  return changesBetween(actor.uuid, goods, withGoods(goods, good.data), "system.goods");
}
