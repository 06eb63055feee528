// A ready battle's adventure, played by the Foundry system's own reading and saving of documents. The documents are
// bare records, and the referee's queue and cards are left out.
import { vi } from "vitest";
import { battlesIn } from "../../../scripts/packs/battles.ts";
import type { Game } from "../../../src/documents/referee/games.ts";
import { changesBetween } from "../../../src/rules/core/changes.ts";
import type { Dice } from "../../../src/rules/core/dice.ts";
import { playAll } from "../../../src/rules/core/protocol.ts";
import type { Battle } from "../../../src/rules/ship/battle.ts";
import type { Command } from "../../../src/rules/ship/commands.ts";
import type { Event } from "../../../src/rules/ship/events.ts";
import { dueCommands, isAbsent, passingOver } from "../../../src/rules/ship/turn-order.ts";

type Data = Record<string, unknown>;
type Stored = Data & { _id: string };
interface Adventure {
  _id: string;
  actors: (Stored & { items: Stored[] })[];
  scenes: [Stored & { tokens: Stored[] }];
  combats: [Stored & { combatants: Stored[] }];
}

const valueAt = (data: unknown, path: string) =>
  path.split(".").reduce((value, key) => (value as Data | undefined)?.[key], data);

function setAt(data: Data, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length === 0) data[key] = structuredClone(value);
  else setAt((data[key] ??= {}) as Data, rest, value);
}

class Document {}
class Actor extends Document {}
class TokenDocument extends Document {}

const collection = <Item extends Data>(items: Item[]) =>
  Object.assign(items, { contents: items, get: (id: string) => items.find((item) => item.id === id) });

export async function openInFoundry(battleId: string, language: string, dice: Dice) {
  const adventure = (battlesIn(language) as unknown as Adventure[]).find(({ _id }) => _id === battleId);
  if (!adventure) throw new Error(`No battle ${battleId}`);
  const documents = new Map<string, Data>();

  /** A document shows its stored fields as its own. */
  function create(Kind: typeof Document, uuid: string, _source: Stored, members: object = {}): Data {
    const own = Object.defineProperties(
      Object.assign(new Kind(), { id: _source._id, uuid, _source }),
      Object.getOwnPropertyDescriptors(members),
    );
    const document = new Proxy(own as Data, {
      get: (_, key: string) => (key in own ? (own as Data)[key] : _source[key]),
    });
    documents.set(uuid, document);
    return document;
  }

  for (const source of adventure.actors) {
    const uuid = `Actor.${source._id}`;
    const items = collection(source.items.map((item) => create(Document, `${uuid}.Item.${item._id}`, item)));
    create(Actor, uuid, source, { items });
  }
  const [[map], [tracker]] = [adventure.scenes, adventure.combats];
  const [tokens, rows] = [collection<Data>([]), collection<Data>([])];
  const scene = create(Document, `Scene.${map._id}`, map, {
    tokens,
    dimensions: { sceneX: 0, sceneY: 0, sceneWidth: map.width, sceneHeight: map.height },
    getFlag: (scope: string, key: string) => valueAt(map, `flags.${scope}.${key}`),
  });
  for (const source of map.tokens) {
    const members = { parent: scene, actor: documents.get(`Actor.${String(source.actorId)}`) };
    tokens.push(
      create(TokenDocument, `Scene.${map._id}.Token.${source._id}`, { width: 1, height: 1, ...source }, members),
    );
  }
  const ranked = () => rows.toSorted((one, other) => Number(other.initiative) - Number(one.initiative));
  const combat = create(Document, `Combat.${tracker._id}`, Object.assign(tracker, { round: 0, turn: null }), {
    combatants: rows,
    get started() {
      return Number(tracker.round) > 0;
    },
    get turns() {
      return ranked();
    },
    get combatant() {
      return tracker.turn === null ? undefined : ranked()[Number(tracker.turn)];
    },
  });
  for (const source of tracker.combatants) {
    const token = tokens.get(String(source.tokenId));
    const members = {
      token,
      parent: combat,
      actor: token?.actor,
      get isDefeated() {
        return isOutByRules(token?.actor as never);
      },
    };
    rows.push(create(Document, `Combat.${tracker._id}.Combatant.${source._id}`, source, members));
  }

  const globals = {
    Actor,
    TokenDocument,
    fromUuidSync: (uuid: string) => documents.get(uuid),
    foundry: { utils: { getProperty: valueAt } },
    game: { user: { isGM: true }, combats: collection([combat]), settings: { get: () => ({}) } },
    CONST: { GRID_TYPES: { SQUARE: 1 }, TOKEN_DISPOSITIONS: { FRIENDLY: 1, HOSTILE: -1 } },
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  const { isOutByRules } = await import("../../../src/documents/statuses.ts");
  const { shipGame } = await import("../../../src/documents/ship/game.ts");
  const { autopilotGame, fleetsOn } = await import("../../../src/documents/autopilot/game.ts");

  const events: Event[] = [];
  const fleets = () => fleetsOn(scene as never, combat as never);

  /** What the referee does with a submission. Gives whether anything was played. */
  function referee<Given extends { type: string }>(game: Game<Battle, Given, Event>, commands: Given[]): boolean {
    const { state, recordsOf } = game.read(commands);
    const played = playAll(game.rules, state, commands, dice);
    const [before, after] = [recordsOf(state), recordsOf(played.state)];
    for (const change of Object.keys(after).flatMap((uuid) => changesBetween(uuid, before[uuid], after[uuid]))) {
      setAt(documents.get(change.document)?._source as Data, change.path.split("."), change.after);
    }
    events.push(...played.events);
    return played.events.length > 0;
  }

  const give = (...commands: Command[]) => referee(shipGame, commands);

  /** Begin Combat: everyone rolls, the tracker goes to its first row, and the ships catch up. */
  function start(): void {
    give(...tokens.map(({ uuid }) => ({ type: "rollInitiative", ship: String(uuid), fight: tracker._id }) as const));
    Object.assign(tracker, { round: 1, turn: 0 });
    const { ships, fight, objectives } = fleets().battle;
    const entrants = ranked().flatMap((row) => ships[String(valueAt(row, "token.uuid"))] ?? []);
    const [first] = entrants;
    if (!fight || !first) throw new Error("The fight did not start");
    const due = dueCommands(
      fight,
      entrants.map(({ id, turn }) => ({ id, turn, passed: false })),
    );
    give(...(isAbsent(fight, first, objectives) ? passingOver(first.id, due) : due));
  }

  return {
    events,
    fleets,
    start,
    give,
    fly: (command: Parameters<typeof autopilotGame.read>[0][number]) => referee(autopilotGame, [command]),
    fightId: tracker._id,
    tokens: tokens.map(({ uuid, name }) => ({ id: String(uuid), name: String(name) })),
  };
}
