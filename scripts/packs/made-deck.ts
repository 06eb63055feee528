import * as z from "zod";
import { middleOf, type Point } from "../../src/rules/boarding/geometry.ts";
import { missionSchema } from "../../src/rules/boarding/mission.ts";
import { pixelsOf, sceneOf } from "../../src/rules/boarding/scene.ts";
import { squadSchema } from "../../src/rules/boarding/schema.ts";
import { fighterSchema } from "../../src/rules/campaign/character-squad.ts";
import { waitingSpot } from "../../src/rules/campaign/waiting.ts";
import { deckRequestSchema, makeDeck } from "../../src/rules/decks/make.ts";
import { boxAround } from "../../src/rules/decks/outline.ts";
import { PURPOSES } from "../../src/rules/decks/plan.ts";
import { explorationSchema } from "../../src/rules/exploration/schema.ts";
import { spotsFor } from "../../src/rules/exploration/walking.ts";
import { memberOf, tokenOf, type Cast } from "./cast.ts";
import { idFor } from "./document.ts";
import { inLanguage, itemSource, storedData } from "./sources.ts";

const { _id: id, name, system: fields } = itemSource.shape;

/** A scene of an adventure that the deck maker lays out, so that its tokens are placed by room. */
export const madeDeckSource = z.strictObject({
  _id: id,
  name,
  made: deckRequestSchema.omit({ rooms: true }),
  /** Whether the players uncover it as they walk. */
  explored: z.boolean().default(false),
  rooms: z.array(z.strictObject({ id: z.string(), purpose: z.enum(PURPOSES), name, holds: fields.optional() })),
  /** The boarding action that may be fought there, in which the characters attack. */
  mission: fields.optional(),
  /** One with no room waits outside the hull for deployment. */
  tokens: z.array(z.strictObject({ actor: id, room: z.string().optional() })),
});
export type MadeDeckSource = z.output<typeof madeDeckSource>;

export function deckFrom({ made, rooms }: MadeDeckSource, language: string) {
  const wanted = rooms.map(({ id, purpose, name }) => ({ id, purpose, name: String(inLanguage(name, language)) }));
  return makeDeck({ ...made, rooms: wanted });
}

/** Each token's corner, in inches. */
function cornersOn(deck: ReturnType<typeof deckFrom>, { tokens }: MadeDeckSource, cast: Cast): Point[] {
  const sideOf = (actor: string) => squadSchema.pick({ side: true }).parse(memberOf(cast, actor).system).side;
  return tokens.map(({ actor, room }, index) => {
    const earlier = tokens.slice(0, index).filter((other) => other.room === room);
    if (room === undefined)
      return waitingSpot(deck, sideOf(actor), earlier.filter((other) => sideOf(other.actor) === sideOf(actor)).length);
    const area = deck.plan.rooms.find(({ id }) => id === room);
    if (!area) throw new Error(`The deck has no room "${room}".`);
    const middle = middleOf(boxAround(area.outline));
    const wishes = Array.from({ length: earlier.length + 1 }, () => middle);
    const { x, y } = spotsFor([area], wishes).at(-1) ?? middle;
    const half = memberOf(cast, actor).prototypeToken.width / 2;
    return { x: x - half, y: y - half };
  });
}

export function madeDeckOf(source: MadeDeckSource, cast: Cast, language: string) {
  const deck = deckFrom(source, language);
  const scene = sceneOf(deck);
  const { size } = scene.grid;
  const margin = (pixels: number) => Math.ceil((pixels * scene.padding) / size) * size;
  const frame = { origin: { x: margin(scene.width), y: margin(scene.height) }, pixelsPerInch: size, unitsPerInch: 1 };
  const corners = cornersOn(deck, source, cast);
  const tokens = source.tokens.map(({ actor }, index) =>
    tokenOf(cast, actor, {
      _id: idFor(`${source._id}/tokens/${index}`),
      ...pixelsOf(frame, corners[index] ?? { x: 0, y: 0 }),
      ...(source.mission &&
        memberOf(cast, actor).type === "crew" && {
          flags: { deimos: { fighter: fighterSchema.parse({ joins: true }) } },
        }),
    }),
  );
  const stored = (schema: z.ZodType, given: object) => storedData({ schema }, "schema", inLanguage(given, language));
  const rooms = source.rooms.flatMap(({ id, holds }) => (holds ? { id, ...holds } : []));
  // Found at import, the room in which the party starts would be named in the chat, evenings too soon.
  const starts = source.tokens.flatMap(({ actor, room }) => (memberOf(cast, actor).type === "crew" && room) || []);
  const flags = {
    ...scene.flags.deimos,
    mission: stored(missionSchema, source.mission ?? {}),
    ...(source.explored && { exploration: stored(explorationSchema, { rooms, seen: [...new Set(starts)] }) }),
  };
  return { ...scene, tokens, flags: { deimos: flags } };
}
