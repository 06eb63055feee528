import type { Subject } from "../../presentation/core/cards.ts";
import { embeddedChange, type Change } from "../../rules/core/changes.ts";
import { holderIn } from "../../rules/voyage/apply.ts";
import { voyageRules } from "../../rules/voyage/rules.ts";
import type { Command, Event, Holder, Voyage } from "../../rules/voyage/state.ts";
import { crewActorAt, readCharacter, readStory } from "../crew/characters.ts";
import type { Game, Reading } from "../referee/games.ts";
import { actorAt, itemAt } from "../viewer.ts";
import { isCrewed, isHolder, readHolder } from "./reading.ts";

function namedBy(command: Command): string[] {
  if (command.type === "jump") return [command.ship, command.character];
  return "to" in command ? [command.holder, command.to] : [command.holder];
}

const has = ({ gear }: Holder, piece: string) => gear.some(({ id }) => id === piece);

/** Gear that changes hands becomes a new item of its new holder. */
function gearChanges(before: Holder, after: Holder): Change[] {
  const made = after.gear.flatMap(({ id, ...system }) => {
    const [item, _id] = [has(before, id) ? undefined : itemAt(id), foundry.utils.randomID()];
    return item ? [embeddedChange(after.id, "Item", _id, null, { ...item.toObject(), _id, system })] : [];
  });
  const removed = before.gear.flatMap(({ id }) => {
    const item = has(after, id) ? undefined : itemAt(id);
    return item?.id ? [embeddedChange(after.id, "Item", item.id, item.toObject(), null)] : [];
  });
  return [...made, ...removed];
}

/** What the GM's own ships and characters have is nobody else's news. */
function subjectOf(actor: Actor.Implementation, isRolling: boolean): Subject {
  const traits = actor.type === "crew" ? readCharacter(actor).traits : [];
  return {
    id: actor.uuid,
    name: actor.token?.name ?? actor.name,
    hidden: !isRolling && !actor.hasPlayerOwner && !isCrewed(actor),
    labels: [
      ...actor.items.map(({ uuid: id, name }) => ({ id, name })),
      ...traits.map(({ id, name }) => ({ id, name })),
    ],
  };
}

function read(commands: readonly Command[]): Reading<Voyage> {
  const named = [...new Set(commands.flatMap(namedBy))];
  const rollers = commands.flatMap((command) =>
    command.type === "jump" ? (crewActorAt(command.character) ?? []) : [],
  );
  const actors = named.flatMap((id) => [actorAt(id)].filter(isHolder).filter(({ uuid }) => uuid === id));
  const holders = Object.fromEntries(actors.map((actor) => [actor.uuid, readHolder(actor)]));
  const state = { holders, story: readStory(rollers, []) };
  const recordsOf = (voyage: Voyage) =>
    Object.fromEntries<object>(
      Object.values(voyage.holders).flatMap(({ id, goods, gear, ship }) => [
        [id, { system: { ...voyage.story.characters[id], goods, supplies: ship?.supplies } }] as const,
        ...gear
          .filter((piece) => has(holderIn(state, id), piece.id))
          .map((piece) => [piece.id, { system: { stowed: piece.stowed } }] as const),
      ]),
    );
  return {
    state,
    recordsOf,
    otherChanges: (next) => Object.values(holders).flatMap((holder) => gearChanges(holder, holderIn(next, holder.id))),
    subjects: actors.map((actor) => subjectOf(actor, rollers.includes(actor))),
    mayChange: named,
  };
}

export const voyageGame: Game<Voyage, Command, Event> = {
  rules: voyageRules,
  commandSchema: voyageRules.schema,
  read,
  isSecret: (event, isHidden) =>
    event.type === "troubleDrawn" ||
    ("holder" in event && isHidden(event.holder) && (!("to" in event) || isHidden(event.to))),
  goesOnInPause: true,
};
