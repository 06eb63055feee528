import type { Battle, Squad } from "./battle.ts";
import type { Event } from "./events.ts";

function withSquad(battle: Battle, id: string, change: (squad: Squad) => Squad): Battle {
  const index = battle.squads.findIndex((squad) => squad.id === id);
  const squad = battle.squads[index];
  if (!squad) throw new RangeError(`No squad has the id ${id}`);
  return { ...battle, squads: battle.squads.with(index, change(squad)) };
}

/** The battle after one event. It never rolls, and leaves its arguments untouched. */
export function applyOne(battle: Battle, event: Event): Battle {
  switch (event.type) {
    case "squadChanged":
      return withSquad(battle, event.squad, (squad) => ({
        ...squad,
        status: { ...squad.status, ...event.status, turn: { ...squad.status.turn, ...event.status.turn } },
      }));
    case "squadMoved":
      return withSquad(battle, event.squad, (squad) => ({ ...squad, at: event.to }));
    case "rosterChanged":
      return withSquad(battle, event.squad, (squad) => ({
        ...squad,
        models: squad.models.map((profile, index) => ({ ...profile, ...event.models[index] })),
      }));
    case "missionChanged":
      return { ...battle, mission: { ...battle.mission, ...event.mission } };
    case "deckChanged":
      return { ...battle, deck: { ...battle.deck, ...event.deck } };
    case "wallReplaced": {
      const { walls } = battle.deck;
      const index = walls.findIndex(({ id }) => id === event.wall);
      const replaced = walls.toSpliced(index < 0 ? walls.length : index, 1, ...event.pieces);
      return { ...battle, deck: { ...battle.deck, walls: replaced } };
    }
    default:
      return battle;
  }
}
