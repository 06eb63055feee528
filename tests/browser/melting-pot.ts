/** One scene with all four kinds of actor on it: the boarding world's deck, in its first shooting phase. */
import { command, tableFor } from "./play.ts";

/** The uuids of the tokens. Each kind has one of ours and a foe, and only our character is linked to its actor. */
async function populate() {
  const { sceneX, sceneY, size } = canvas.dimensions;
  const owner = { default: 0, [game.users.find(({ isGM }) => !isGM).id]: 3 };
  const entries = {
    ship: ["ships", "shipCorvette0000"],
    crew: ["crew", "crewPilot0000000"],
    mass: ["units", "unitInfantry0000"],
  };
  const place = async (name, actorId, column, row, disposition) => {
    const data = {
      name,
      actorId,
      actorLink: name === "Our crew",
      disposition,
      x: sceneX + column * size,
      y: sceneY + row * size,
    };
    return (await canvas.scene.createEmbeddedDocuments("Token", [{ ...data, rotation: 270 }]))[0].uuid;
  };
  const squadOf = (key) => canvas.scene.tokens.find(({ id }) => id.startsWith(key)).uuid;
  const [own, foe] = [{ squad: squadOf("torch") }, { squad: squadOf("provosts") }];
  for (const [row, [type, [pack, entry]]] of Object.entries(entries).entries()) {
    const source = (await game.packs.get(`deimos.${pack}-en`).getDocument(entry)).toObject();
    const [ours, theirs] = await Actor.createDocuments([
      { ...source, ownership: owner },
      { ...source, ownership: { default: 0 } },
    ]);
    own[type] = await place(`Our ${type}`, ours.id, 2, 2 + 2 * row, 1);
    foe[type] = await place(`Their ${type}`, theirs.id, 6, 2 + 2 * row, -1);
  }
  foe.none = await place("Crate", null, 6, 8, 0);
  const battle = await Item.create({ type: "battle", name: "Skirmish", ownership: { default: 2 } });
  return { own, foe, battle: battle.uuid, scene: canvas.scene.id };
}

/** Player 1 owns `own`, and nothing of `foe`. `order(seat, game, command)` gives a command of any game. */
export async function meltingPot(address = {}) {
  const table = await tableFor({ world: "boarding", ...address });
  const gm = await table.join("gm");
  const { own, foe, battle, scene } = await gm.page.evaluate(populate);
  await gm.page.evaluate(() => {
    previewTable.seedDice(1);
    return canvas.scene
      .update({ "grid.type": 1, "flags.deimos.mission.type": "boarding", "flags.deimos.ties.leaders": [] })
      .then(() => true);
  });
  const order = (seat, name, ...commands) =>
    command(
      seat,
      name,
      ...commands.map((each) => ({ ...each, ...{ mass: { battle }, boarding: { scene }, campaign: { scene } }[name] })),
    );
  await order(
    gm,
    "boarding",
    { type: "deploy" },
    { type: "start" },
    { type: "place", squad: own.squad, to: { x: 13, y: 12 } },
    { type: "place", squad: foe.squad, to: { x: 20, y: 12 } },
    { type: "endPhase", side: "attacker", phase: "movement" },
  );
  await order(
    gm,
    "mass",
    { type: "enlist", unit: own.mass, side: "blue" },
    { type: "enlist", unit: foe.mass, side: "red" },
  );
  return { table, gm, own, foe, battle, order };
}

export const TYPES = ["ship", "crew", "squad", "mass"];

/** Updates a document, or with `system` its token's actor. */
export async function change(gm, uuid, update) {
  await gm.page.evaluate(
    async ([uuid, update]) => {
      const found = fromUuidSync(uuid);
      await (update.system && found instanceof TokenDocument ? found.actor : found).update(update);
    },
    [uuid, update],
  );
  await gm.settle();
}

export const actorOf = (seat, token) => seat.page.evaluate((uuid) => fromUuidSync(uuid).actor.uuid, token);
export const dataOf = (seat, token) => seat.page.evaluate((uuid) => fromUuidSync(uuid).actor.toObject().system, token);

/** Puts tokens in the tracker. */
export function enlist(gm, tokens) {
  return gm.page.evaluate(async (uuids) => {
    const combat = await Combat.implementation.create({ scene: canvas.scene.id, active: true });
    const rows = uuids
      .map((uuid) => fromUuidSync(uuid))
      .map(({ id, actorId, hidden }) => ({ tokenId: id, sceneId: canvas.scene.id, actorId, hidden }));
    await combat.createEmbeddedDocuments("Combatant", rows);
  }, tokens);
}
