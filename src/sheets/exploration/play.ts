import { registerCover, tremble } from "../../canvas/exploration/overlay.ts";
import { catchUp, explorerHands, GAME } from "../../documents/exploration/orders.ts";
import { isCharacter, readableExpedition } from "../../documents/exploration/reading.ts";
import { isExplored } from "../../documents/exploration/scene.ts";
import { followHazards } from "../../documents/exploration/threats.ts";
import { isRefereed } from "../../documents/foundry/untyped.ts";
import { valueAt } from "../../documents/foundry/writes.ts";
import { cardOf, registerUndo, type Card } from "../../documents/referee/cards.ts";
import { referee } from "../../documents/referee/foundry.ts";
import { announceChange, onChange } from "../../documents/refresh.ts";
import { registerHandRules } from "../../documents/token-document.ts";
import type { Change } from "../../rules/core/changes.ts";
import { roomAt } from "../../rules/decks/plan.ts";
import { partyOf } from "../../rules/exploration/expedition.ts";
import { unstocked } from "../../rules/exploration/stocking.ts";
import { follow } from "./followed.ts";
import { offerScanner } from "./scanner.ts";

// All that a world needs once it has a deck to explore.

/** Whoever changes by hand what the party can see asks for it to be uncovered. */
function followHands(): void {
  function lookAgain({ parent }: { parent: Scene.Implementation | null }, options: object, user: string): void {
    if (user === game.user.id && !isRefereed(options) && isExplored(parent)) setTimeout(() => void catchUp(parent));
  }
  Hooks.on("updateWall", (wall, _changed, options, user) => lookAgain(wall, options, user));
  Hooks.on("deleteWall", lookAgain);
  Hooks.on("createToken", (token, options, user) => isCharacter(token.actor) && lookAgain(token, options, user));
  Hooks.on("updateToken", (token, changed, options, user) => {
    if (isCharacter(token.actor) && ("x" in changed || "y" in changed)) lookAgain(token, options, user);
  });
}

/** A deck is stocked when a GM first views it. The GM's window then goes with whoever enters a room. */
function followParty(): void {
  let viewed: Scene.Implementation | undefined;
  const roomsOf = new Map<string, string | undefined>();
  onChange(() => {
    const scene = game.ready && game.user.isGM && isExplored(canvas.scene) ? canvas.scene : undefined;
    const state = readableExpedition(scene);
    const isNew = scene !== viewed;
    viewed = scene;
    if (!scene || !state) return;
    // A room that the GM has hidden stays so, until somebody moves.
    if (isNew && (unstocked(state).length > 0 || state.seen.length === 0)) void catchUp(scene);
    for (const { id, at } of partyOf(state)) {
      const room = roomAt(state.deck, at)?.id;
      if (room && roomsOf.has(id) && room !== roomsOf.get(id)) follow(scene, room);
      roomsOf.set(id, room);
    }
  });
}

function followCard(id: string): void {
  const card = cardOf(game.messages.get(id));
  // The deck is painted again only once a shift, or its undoing, is over.
  if (isExplored(canvas.scene)) announceChange();
  if (card?.game !== GAME) return;
  if (referee.isReferee()) followHazards(id, card).catch(reportError);
  const hasShifted = card.status === "applied" && card.events.some(({ type }) => type === "shifted");
  if (hasShifted && card.commands[0]?.scene === canvas.scene?.id) tremble();
}

/** Most walks leave no card, so a token is taken back from wherever it has gone since. */
function changesToUndo({ changes }: Card): Change[] {
  const isMove = ({ path }: Change) => path === "x" || path === "y";
  const kept = changes.map((change) => (isMove(change) ? { ...change, after: valueAt(change) } : change));
  // A token that has been deleted has nowhere to go back to.
  return kept.filter((change) => !isMove(change) || (change.after !== undefined && change.after !== change.before));
}

export function registerPlay(): void {
  registerHandRules("crew", explorerHands);
  registerUndo(GAME, changesToUndo);
  referee.onStatus(followCard);
  registerCover();
  offerScanner();
  followHands();
  followParty();
  Hooks.once("ready", announceChange);
  announceChange();
}
