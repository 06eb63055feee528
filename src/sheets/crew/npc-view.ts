import { systemOf } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { squadActorSchema } from "../../rules/campaign/npc.ts";
import { squadView } from "../boarding/squad-view.ts";
import { fieldsOf } from "../forms/fields.ts";
import { threatFields } from "./sheet-view.ts";

/** A person's or a creature's sheet. Whoever does not own it is shown its name and its picture. */
export function npcView(actor: Actor.Implementation, pages: { readonly open: string | undefined }): object {
  if (!actor.isOwner && !(actor.pack && game.user.isGM)) return {};
  const { models } = systemOf(actor, squadActorSchema);
  if (pages.open === "profile")
    return { ...squadView(actor), pages, notes: undefined, problem: models.length === 0 && text("people.noProfile") };
  const isOne = !actor.isToken && fieldsOf(actor)("prototypeToken.actorLink", text("people.linked"));
  return { pages, npc: { fields: threatFields(actor), isOne } };
}
