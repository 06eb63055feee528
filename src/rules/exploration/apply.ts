import { shifted } from "../decks/shift.ts";
import type { Event } from "./events.ts";
import { areasOf, contentsIn, type Expedition } from "./expedition.ts";
import type { Contents } from "./schema.ts";

function withContents(state: Expedition, contents: Contents): Expedition {
  const rooms = contentsIn(state, contents.id)
    ? state.rooms.map((room) => (room.id === contents.id ? contents : room))
    : [...state.rooms, contents];
  return { ...state, rooms };
}

export function applyOne(state: Expedition, event: Event): Expedition {
  switch (event.type) {
    case "moved":
      return {
        ...state,
        figures: state.figures.map((one) => (one.id === event.token ? { ...one, at: event.to } : one)),
      };
    case "doorOpened": {
      const walls = state.deck.walls.map((wall) =>
        wall.id === event.wall ? { ...wall, door: "open" as const } : wall,
      );
      return { ...state, deck: { ...state.deck, walls } };
    }
    case "uncovered":
      // A scan holds until the party finds another room.
      return { ...state, seen: [...state.seen, ...event.areas], blips: event.rooms.length > 0 ? [] : state.blips };
    case "covered":
      return { ...state, seen: state.seen.filter((id) => !event.areas.includes(id)) };
    case "stocked":
    case "revealed":
      return withContents(state, event.contents);
    case "taken": {
      const contents = contentsIn(state, event.room);
      return contents
        ? withContents(state, { ...contents, find: { ...event.find, revealed: true, taken: true } })
        : state;
    }
    case "scanned": {
      const { characters } = state.story;
      const character = characters[event.character];
      const spent = character && { [character.id]: { ...character, resources: character.resources - 1 } };
      return { ...state, blips: event.blips, story: { ...state.story, characters: { ...characters, ...spent } } };
    }
    case "shifted": {
      const deck = shifted(state.deck, event.kept, [], event.seed);
      const ids = new Set(areasOf(deck).map(({ id }) => id));
      const [seen, rooms] = [state.seen.filter((id) => ids.has(id)), state.rooms.filter(({ id }) => ids.has(id))];
      return { ...state, deck, seen, rooms, blips: [] };
    }
    case "overridden":
    case "gathered":
    case "shiftFailed":
      return state;
  }
}
