import { order } from "../../documents/boarding/orders.ts";
import { centreAt, piecesOn } from "../../documents/boarding/reading.ts";
import { FIGHTER, isFighting, isSquad, squadDataOf } from "../../documents/boarding/secrecy.ts";
import { isNpc, isOvercomeNpc } from "../../documents/crew/npcs.ts";
import { updateDocument } from "../../documents/foundry/untyped.ts";
import { storedAt } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { sees } from "../../documents/viewer.ts";
import { SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { fighterSchema } from "../../rules/campaign/character-squad.ts";
import { isRepeat } from "../forms/controls.ts";
import { valueOf, type Input } from "../forms/fields.ts";
import { saveField } from "../forms/saving.ts";

// The part of the mission's board where the GM says which characters and creatures fight.

function mayFight({ actor }: TokenDocument.Implementation): boolean {
  if (actor?.type === "crew") return storedAt(actor, "system.dealt") === true;
  return isSquad(actor) && isNpc(actor) && !isOvercomeNpc(actor);
}

export function fightersView(scene: Scene.Implementation): object[] {
  const tokens = game.user.isGM ? scene.tokens.filter((token) => mayFight(token) && sees(token)) : [];
  return tokens.map((token) => {
    const own = squadDataOf(token)?.side;
    const sides = SIDES.map((side) => ({ side, label: text(`boarding.side.${side}`), pressed: side === own }));
    return { id: token.id, name: token.name, sides };
  });
}

/** Every value is stored from the start, so that each later change has an old value to be undone to. */
async function sendIn(token: TokenDocument.Implementation, side: Side): Promise<void> {
  const { actor, parent: scene, uuid: squad } = token;
  if (!actor || !scene) return;
  if (isNpc(actor)) await updateDocument(actor, { "system.side": side });
  await updateDocument(token, {
    [FIGHTER]: isNpc(actor) ? { joins: true } : fighterSchema.parse({ joins: true, side }),
  });
  // Being placed adds a latecomer to the deployed force.
  if (isFighting(token)) await order(scene, { type: "place", squad, to: centreAt(scene, token, token._source) });
}

export const FIGHTER_ACTIONS = {
  /** Pressing the side that a token is on takes it out of the mission. */
  async sendIn(event: PointerEvent, { dataset }: HTMLElement) {
    const token = canvas.scene?.tokens.get(dataset.token ?? "");
    const side = SIDES.find((each) => each === dataset.side);
    if (!token || !side || isRepeat(event)) return;
    if (squadDataOf(token)?.side === side) await updateDocument(token, { [`${FIGHTER}.joins`]: false });
    else await sendIn(token, side);
  },
};

/** A squad's duties are its actor's, and a character's are their token's. */
export async function saveDuty(input: Input, scene: Scene.Implementation): Promise<void> {
  const [{ field = "", document }, typed] = [input.dataset, valueOf(input)];
  const piece = piecesOn(scene).find(({ actor }) => actor.uuid === document);
  if (piece?.actor.type !== "crew" || !("value" in typed)) return saveField(input);
  await updateDocument(piece.token, { [field.replace("system", FIGHTER)]: typed.value });
}
