import { say } from "../../presentation/core/text.ts";
import { gearDropped } from "../../presentation/ship/gear.ts";
import { createAllEmbedded } from "../foundry/untyped.ts";
import { lockOn, storedAt } from "../stored.ts";
import { inform, refusalText, warn } from "../text.ts";
import { thisViewer } from "../viewer.ts";

/** The uuids of the items that are on their way, which a second drop would duplicate. */
const moving = new Set<string>();

const named = ({ uuid, name, token }: Actor.Implementation) => ({ id: uuid, name: token?.name ?? name });

async function copyTo(holder: Actor.Implementation, item: Item.Implementation, stowed: boolean) {
  const system = Object.assign({}, storedAt(item, "system"), { stowed });
  const [copy] = await createAllEmbedded<Item.Implementation>(holder, "Item", [
    { ...item.toObject(), _id: foundry.utils.randomID(), system },
  ]);
  return copy;
}

/** The copy comes first, so that a failure never loses the gear, and goes again if the original has to stay. */
async function moveTo(holder: Actor.Implementation, item: Item.Implementation, stowed: boolean): Promise<boolean> {
  const copy = await copyTo(holder, item, stowed);
  if (!copy) return false;
  if (await item.delete().catch(() => undefined)) return true;
  await copy.delete();
  return false;
}

/** Gives a ship or a character the gear that is dropped on it, or says why not. `stowed` puts it in the hold. */
export async function dropGear(holder: Actor.Implementation, item: Item.Implementation, stowed = false): Promise<void> {
  const from = item.actor && !item.pack ? named(item.actor) : undefined;
  const viewer = { ...thisViewer(), owns: (id: string) => (id === holder.uuid ? holder : item).isOwner };
  const drop = gearDropped(viewer, { item, from, to: named(holder) });
  if (typeof drop === "object") return warn(drop.problem);
  if (drop === "stay" || moving.has(item.uuid)) return;
  const lock = lockOn(holder, "system") ?? (from && lockOn(item, "system"));
  if (lock) return warn(refusalText(lock.refusal));
  moving.add(item.uuid);
  const isDone = await (drop === "move" ? moveTo : copyTo)(holder, item, stowed).catch(() => false);
  moving.delete(item.uuid);
  if (!isDone) warn(say("gear.failed", { item: item.name }));
  else if (from) inform(say("gear.moved", { item: item.name, from: from.name, to: named(holder).name }));
}
