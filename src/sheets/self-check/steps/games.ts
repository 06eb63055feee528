import { storedAt } from "../../../documents/stored.ts";
import { expectFound, expectSame, expectUndoable, need, needSolitude, play } from "../expect.ts";
import { make, makeSample, type Stage } from "../scratch.ts";

async function crew(stage: Stage): Promise<void> {
  const actor = await makeSample(stage, "crew", "crewPilot0000000");
  const harm = { type: "harm", character: actor.uuid, wounds: 1 };
  await expectUndoable("crew", harm, () => storedAt(actor, "system.wounds"), 1);
}

/** Foundry lets everyone hear that dice were rolled, even in secret. */
async function dice(stage: Stage): Promise<void> {
  needSolitude();
  const { uuid } = await makeSample(stage, "crew", "crewPilot0000000");
  const card = await play("crew", { type: "roll", character: uuid, approach: "quick" });
  const { rolls, whisper } = expectFound("card", game.messages.get(card));
  expectSame("whisper", whisper, [game.user.id]);
  const thrown = rolls.map(({ formula, total = 0 }) => [formula, total >= 2 && total <= 12]);
  expectSame("rolls", thrown, [["2d6", true]]);
}

async function mass(stage: Stage): Promise<void> {
  const { uuid: unit } = need(stage.unit);
  const battle = await make(stage, "Item", { type: "battle" });
  const enlist = { type: "enlist", battle: battle.uuid, unit, side: "blue" };
  await expectUndoable("mass", enlist, () => storedAt(battle, "system.forces.0.id"), unit);
}

export const GAME_STEPS = { crew, dice, mass };
