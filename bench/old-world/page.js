// Runs inside the preview table, where Foundry's globals are.
/* global Hooks, canvas, document, game, performance, previewTable */

async function play(command) {
  const { done, refusals } = await game.deimos.play("ship", command);
  if (!done) throw new Error(JSON.stringify(refusals));
}

globalThis.duel = {
  /** Each ship moves, fires both guns and ends its turn. Gives the cards. */
  async playRound() {
    previewTable.seedDice(1);
    const first = game.messages.size;
    for (const own of canvas.scene.tokens) {
      const [ship, target] = [own.uuid, canvas.scene.tokens.find((token) => token !== own).uuid];
      await play({ type: "manoeuvre", ship, manoeuvre: { kind: "move", ahead: 3, sideways: 0 } });
      for (const { id } of own.actor.items.filter(({ type }) => type === "weapon")) {
        await play({ type: "fire", ship, weapon: id, target });
      }
      await play({ type: "passTurn", ship });
    }
    return game.messages.contents.slice(first).map((message) => message.toObject());
  },

  async ready() {
    const { token, actor } = game.combat.combatant;
    token.object.control();
    await actor.update({ "system.turn": { helm: 0, propulsion: 0, retro: 0 } });
  },

  /** The milliseconds from a click on the helm until its card and changes are all saved. */
  command(name) {
    return new Promise((resolve) => {
      const start = performance.now();
      Hooks.once("updateChatMessage", () => resolve(performance.now() - start));
      document.querySelector(`#deimos-helm [aria-label="${name}"]`).click();
    });
  },
};
