/** What a user of the soak test does next. */

/**
 * Runs in the page. Picks an order that makes sense in the world as this user sees it, gives it, and tells what came of
 * it. `draws` are the script's numbers, from 0 to 1.
 */
export async function giveOrder({ serial, draws }) {
  const id = (name) => name.padEnd(16, "0");
  const chance = (share) => draws.pop() < share;
  const pick = (list) => list[Math.floor(draws.pop() * list.length)];
  const { isGM } = game.user;
  const override = isGM ? { override: ["turn", "points", "actions", "range", "arc"] } : {};
  const tokenOf = (scene, name) => game.scenes.get(id(scene)).tokens.get(id(name));
  const heroes = ["heroA", "heroB", "heroC"].map((name) => game.actors.get(id(name)));
  const recent = game.messages.contents.slice(-15).filter(({ system }) => system.status === "applied");
  const play = (name, command, from) => ({ game: name, commands: [command].flat(), from });

  function ship() {
    const acting = game.combats.get(id("fight")).combatant.token;
    const other = acting.parent.tokens.find((token) => token !== acting);
    const { turn } = acting.actor.system;
    const weapon = acting.actor.items.find(({ type }) => type === "weapon").id;
    const fire = { type: "fire", weapon, target: other.uuid };
    const manoeuvre = { kind: "turn", steps: pick([-1, 1]) };
    const ofPlayer = [turn.retro === 0 && { type: "manoeuvre", manoeuvre }, turn.fired.length === 0 && fire];
    const ofGm = [
      fire,
      { type: "place", to: { x: pick([11, 13, 15, 17]), y: pick([7, 9, 11]) } },
      { type: "manoeuvre", manoeuvre },
    ];
    const command = pick(isGM ? ofGm : ofPlayer);
    return command ? play("ship", { ship: acting.uuid, ...command, ...override }) : mass();
  }

  function gift() {
    const purses = [game.actors.get(id("purseA")), game.actors.get(id("purseB")), tokenOf("plain", "purseC").actor];
    const giver = pick(purses.filter(({ system }) => system.resources > 0)) ?? purses[0];
    const to = pick(purses.filter((purse) => purse !== giver)).uuid;
    return play("crew", { type: "give", character: giver.uuid, to });
  }

  function roll() {
    return play("crew", { type: "roll", character: pick(heroes).uuid, approach: pick(["quick", "sneaky", "clever"]) });
  }

  /** A button of a roll's card, which others may be pressing too. */
  function offer() {
    const isOpen = ({ id, system }) => firstEvents.get(id)?.type === "rolled" && system.settled.length === 0;
    const card = recent.findLast((message) => message.system.game === "crew" && isOpen(message));
    if (!card) return roll();
    const { character } = firstEvents.get(card.id);
    const from = { card: card.id, slot: "0" };
    if (isGM) return play("crew", { type: "move", move: "foreshadow", character }, from);
    const hasStyle = fromUuidSync(character).system.style;
    return hasStyle ? play("crew", { type: "takeStyle", character, choice: "effect" }, from) : roll();
  }

  function boarding() {
    const scene = game.scenes.get(id("deck"));
    const { stage, side, phase } = scene.getFlag("deimos", "mission");
    const order = (command) => play("boarding", { scene: scene.id, ...command, ...override });
    const next = { setup: "deploy", deployment: "start", over: "reset" }[stage];
    if (next) return isGM ? order({ type: next }) : gift();
    const own = pick(scene.tokens.filter(({ actor }) => actor.system.side === side));
    const [squad, target] = [own.uuid, pick(scene.tokens.filter(({ actor }) => actor.system.side !== side)).uuid];
    const at = { x: pick([13, 16, 19, 22, 25]), y: 12 };
    const [lamp] = scene.lights.contents.slice(6);
    const ofPlayer = [
      { type: "endPhase", side, phase },
      ...(phase === "shooting" ? [{ type: "shoot", squad, target }] : []),
    ];
    const ofGm = [
      { type: chance(0.2) ? "reset" : "endPhase", side, phase },
      { type: "place", squad, to: at },
      { type: "shoot", squad, target },
      { type: "setLamp", id: lamp?.id ?? "new", at, grade: lamp ? 0 : 1 },
    ];
    return order(pick(isGM ? ofGm : ofPlayer));
  }

  function mass() {
    const item = game.items.get(id("battle"));
    const { phase, forces } = item.system;
    const order = (...commands) =>
      play(
        "mass",
        commands.map((command) => ({ battle: item.uuid, ...command })),
      );
    if (phase !== "orders") return order({ type: "resolve" });
    if (isGM && chance(0.5)) return order({ type: "lock" });
    const { id: unit, side } = pick(forces);
    const target = pick(forces.filter((force) => force.side !== side)).id;
    return order(
      { type: "declare", unit, order: { manoeuvre: "ranged", target } },
      { type: "ready", unit, ready: true },
    );
  }

  function undo() {
    const card = recent.findLast(({ system }) => system.game !== "undo" && system.request.startsWith("soak"));
    return card ? { undo: card.id } : gift();
  }

  const order = pick([
    ship,
    ship,
    gift,
    gift,
    roll,
    offer,
    boarding,
    mass,
    ...(isGM ? [undo, undo, offer, boarding] : []),
  ])();
  const press = () =>
    order.undo ? game.deimos.undo(order.undo) : game.deimos.play(order.game, order.commands, { from: order.from });
  const isDoubled = chance(0.1);

  // The first id that a press draws is its request's, by which its card is known.
  const { randomID } = foundry.utils;
  const request = `soak${String(serial).padStart(12, "0")}`;
  foundry.utils.randomID = () => ((foundry.utils.randomID = randomID), request);
  const [outcome, second] = await Promise.all([press(), isDoubled ? press() : undefined]);
  return { request, order, outcome, second };
}
