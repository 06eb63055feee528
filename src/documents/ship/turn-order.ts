import { embeddedChange, type Change } from "../../rules/core/changes.ts";
import { isFighting, isOpen } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import {
  dueCommands,
  isAbsent,
  passingOver,
  rewindFor,
  turnEventSchema,
  type TurnEvent,
  type Entrant,
} from "../../rules/ship/turn-order.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { give, submitOnce } from "../orders.ts";
import { registerUndo, type Card } from "../referee/cards.ts";
import { referee } from "../referee/foundry.ts";
import type { Outcome, Submission } from "../referee/requests.ts";
import { refusalText, warn } from "../text.ts";
import { groundOf } from "./grid.ts";
import { hasObjectives, objectivesOf } from "./objectives.ts";
import { fightOf, idOfRow } from "./reading.ts";
import { combatOf, ownTurn, shipRefAt, shipRefOfRow, shipRefOfToken, storedTurnOf } from "./ship-refs.ts";

// Keeps ships' turns and Foundry's tracker in step, whoever moves the tracker and whatever is undone.

const MOST_TRIES = 3;
const TRACKER = ["round", "turn"];
const ROW_HOOKS = ["createCombatant", "deleteCombatant", "updateCombatant"] as const;

/** The active GM keeps every ship's turn. With none online, each ship's first owner who is keeps its own. */
function keepsTurnOf(actor: Actor.Implementation): boolean {
  const keeper =
    game.users.activeGM ?? game.users.find((user) => user.active && actor.testUserPermission(user, "OWNER"));
  return keeper?.isSelf ?? false;
}

function entrantsOf(combat: Combat.Implementation): Entrant[] {
  return combat.turns.flatMap((row, place) => {
    const shipRef = shipRefOfRow(row);
    const turn = shipRef && keepsTurnOf(shipRef.actor) && storedTurnOf(shipRef.actor);
    if (!turn) return [];
    const ground = row.token?.parent ? groundOf(row.token.parent) : null;
    return { id: shipRef.id, turn: ownTurn(shipRef, turn), passed: place < (combat.turn ?? 0), ground };
  });
}

const lastSeen = new WeakMap<Combat.Implementation, { round: number; turn: number | null; row: string | undefined }>();

/** A tracker stores the turn as a place in its list. This gives the acting row's new place, if the list has shifted under it. */
function displacedTurn(combat: Combat.Implementation): number | undefined {
  const { round, turn, turns, combatant } = combat;
  const seen = lastSeen.get(combat);
  const place = seen?.round === round && seen.turn === turn ? turns.findIndex(({ uuid }) => uuid === seen.row) : -1;
  if (round > 0 && place >= 0 && place !== turn) return place;
  lastSeen.set(combat, { round, turn, row: combatant?.uuid });
  return undefined;
}

function playsForObjectives(combat: Combat.Implementation): boolean {
  return scenesOf(combat).some(hasObjectives);
}

export function scenesOf({ combatants }: Combat.Implementation): Scene.Implementation[] {
  return [...new Set(combatants.contents.flatMap(({ token }) => token?.parent ?? []))];
}

function isRowAbsent(row: Combatant.Implementation): boolean {
  const [shipRef, fight] = [shipRefOfRow(row), { id: row.parent?.id ?? "", round: row.parent?.round ?? 0 }];
  const ship = shipRef && { id: shipRef.id, turn: storedTurnOf(shipRef.actor) };
  return !!ship && isAbsent(fight, ship, objectivesOf(row.token?.parent));
}

function commandsDueIn(combat: Combat.Implementation): Command[] {
  const { combatant } = combat;
  const due = dueCommands(fightOf(combat, combatant ? [combatant] : []), entrantsOf(combat));
  if (!combatant || !isRowAbsent(combatant)) return due;
  return passingOver(idOfRow(combatant), due).filter(({ type }) => game.user.isGM || type !== "passTurn");
}

/** Gives a row to each reinforcement that has none, since it would never come in. */
export async function enlistReinforcements(combat: Combat.Implementation): Promise<void> {
  const listed = new Set(combat.combatants.map(({ token }) => token?.uuid));
  const waves = scenesOf(combat).flatMap((scene) => objectivesOf(scene)?.reinforcements ?? []);
  const missing = [...new Set(waves.flatMap(({ ships }) => ships))].filter((id) => !listed.has(id));
  const tokens = missing.flatMap((id) => shipRefAt(id)?.token ?? []);
  const rows = tokens.map(({ id, parent, actorId }) => ({ tokenId: id, sceneId: parent?.id, actorId }));
  if (rows.length > 0) await combat.createEmbeddedDocuments("Combatant", rows);
}

async function playDueCommands(play: (submission: Submission) => Promise<Outcome>): Promise<Outcome> {
  for (const combat of game.combats.filter(({ started }) => started)) {
    const turn = displacedTurn(combat);
    if (turn !== undefined && game.user.isGM) {
      // Waiting would hold up the queue if the server never answered. The write's own hook brings us back here.
      void updateDocument(combat, { turn });
      continue;
    }
    // Only a GM can score a round or bring a ship in.
    const commands = game.user.isGM || !playsForObjectives(combat) ? commandsDueIn(combat) : [];
    if (commands.length === 0) continue;
    const outcome = await play({ kind: "play", game: "ship", commands, visibility: "public" });
    // Only an outcome with a card can be a failed write.
    if (!outcome.done && outcome.card) return outcome;
  }
  return { done: true, refusals: [] };
}

/** Starts and ends ships' turns to match the tracker. Nobody can press again for it, so it retries a failed write. */
async function catchUp(tries = 1): Promise<void> {
  if (!game.ready || !(await referee.takeCharge())) return;
  const [refusal] = (await referee.enqueue(playDueCommands))?.refusals ?? [];
  if (!refusal) return;
  if (tries < MOST_TRIES && ["writeFailed", "blocked"].includes(refusal.code)) return catchUp(tries + 1);
  warn(refusalText(refusal));
}

/** What the tracker would have to change to get from before a card to where it now is. */
function trackerChanges(combat: Combat.Implementation, events: readonly TurnEvent[]): Change[] {
  const [fight, order] = [fightOf(combat, []), combat.turns.map(idOfRow)];
  const fighting = entrantsOf(combat).flatMap((entrant) => (isFighting({ fight }, entrant) ? entrant.id : []));
  const { to = fight, leaving } = rewindFor(events, fight, order, fighting);
  const place = order.filter((id) => !leaving.includes(id)).findIndex((id) => id === to.acting);
  const turn = to.round === 0 ? null : place < 0 ? Math.max(0, (combat.turn ?? 0) - leaving.length) : place;
  const document = combat.uuid;
  const arrivals = combat.turns.filter((row) => leaving.includes(idOfRow(row)));
  return [
    { document, path: "round", before: to.round, after: combat.round },
    { document, path: "turn", before: turn, after: combat.turn },
    ...arrivals.flatMap((row) => (row.id ? embeddedChange(document, "Combatant", row.id, null, row.toObject()) : [])),
  ].filter(({ before, after }) => before !== after);
}

/** The tracker may have moved before the card was made, and again since, so its part of an undo is worked out afresh. */
function changesWithTracker(card: Card): readonly Change[] {
  const events = card.events.flatMap((event) => turnEventSchema.safeParse(event).data ?? []);
  if (events.length === 0) return card.changes;
  const combat = events.flatMap(({ ship }) => shipRefAt(ship) ?? []).flatMap((shipRef) => combatOf(shipRef) ?? [])[0];
  const own = card.changes.filter(({ document, path }) => !(document.startsWith("Combat.") && TRACKER.includes(path)));
  return combat ? [...own, ...trackerChanges(combat, events)] : own;
}

export function followTurnOrder(): void {
  for (const hook of ["ready", "updateCombat", "deleteCombat", ...ROW_HOOKS] as const) {
    Hooks.on(hook, () => {
      // Every tab watches, since any may become the referee.
      game.combats.forEach(displacedTurn);
      void catchUp();
    });
  }
  referee.onHandover(() => void catchUp());
  registerUndo("ship", changesWithTracker);
}

export class ShipCombat<Type extends Combat.SubType> extends Combat<Type> {
  /** Ships roll through the rules (S1). Anything else in the tracker rolls as Foundry does. */
  override async rollInitiative(ids: string | string[], options?: Combat.InitiativeOptions): Promise<this> {
    const shipOf = (id: string) => shipRefOfToken(this.combatants.get(id)?.token)?.id;
    const all = [ids].flat();
    const commands = all
      .flatMap((id) => shipOf(id) ?? [])
      .map((ship) => ({ type: "rollInitiative", ship, fight: this.id ?? undefined }));
    const others = all.filter((id) => shipOf(id) === undefined);
    if (commands.length > 0) await give("ship", commands);
    // Foundry's message would name a token that was hidden after it joined the fight.
    const unseen = this.combatants.filter(
      ({ id, token, isOwner }) => isOwner && !!token?.hidden && others.some((other) => other === id),
    );
    for (const combatant of unseen) {
      const { total } = await combatant.getInitiativeRoll(options?.formula ?? undefined).evaluate();
      await updateDocument(combatant, { initiative: total });
    }
    const seen = others.filter((id) => !unseen.some((combatant) => combatant.id === id));
    return seen.length > 0 ? super.rollInitiative(seen, options) : this;
  }

  override async startCombat(): Promise<this> {
    await enlistReinforcements(this);
    await this.rollAll();
    return super.startCombat();
  }

  /** A ship's turn is ended by the referee, on one card with the move of the tracker, so it cannot end twice. */
  override async nextTurn(): Promise<this> {
    const { combatant, round } = this;
    const shipRef = shipRefOfRow(combatant);
    const turn = shipRef && storedTurnOf(shipRef.actor);
    if (!game.users.activeGM && playsForObjectives(this)) {
      warn(refusalText({ code: "noReferee" }));
      return this;
    }
    const isRefereed = !!turn && (isOpen(turn) || (!!combatant && isRowAbsent(combatant))) && !!game.users.activeGM;
    if (!isRefereed && (game.user.isGM || combatant?.isOwner)) return super.nextTurn();
    if (!shipRef) {
      warn(refusalText({ code: "notYours" }));
      return this;
    }
    const commands: Command[] = [{ type: "passTurn", ship: shipRef.id, round }];
    if (!game.user.isGM) {
      await give("ship", commands, undefined, "public");
      return this;
    }
    const { refusals } = await submitOnce({ kind: "play", game: "ship", commands, visibility: "public" });
    // Nothing that is wrong with a ship may stop the GM's tracker. The turns catch up once it is mended.
    const isStuck = refusals.some(({ code }) => code !== "turnPlayed" && code !== "notYourTurn");
    return isStuck && this.round === round && this.combatant === combatant ? super.nextTurn() : this;
  }
}
