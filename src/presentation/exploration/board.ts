import { areaAt, type Room } from "../../rules/decks/plan.ts";
import type { Command } from "../../rules/exploration/commands.ts";
import { contentsIn, figureIn, partyOf, roomIn, type Expedition } from "../../rules/exploration/expedition.ts";
import { explorationRules } from "../../rules/exploration/rules.ts";
import { SCANNER_RANGE } from "../../rules/exploration/scanner.ts";
import {
  contentsSchema,
  FEATURES,
  isPresent,
  type Contents,
  type FeatureKind,
} from "../../rules/exploration/schema.ts";
import { entranceOf } from "../../rules/exploration/walking.ts";
import { choiceMaker, type Choice, type ChoiceMaker } from "../core/choices.ts";
import { reasonOf, type Text } from "../core/text.ts";
import type { Viewer } from "../core/viewer.ts";
import { findLabel, roomLabel, say } from "./words.ts";

// What the GM is shown of a deck that is being explored, and what a player is offered there.

type Offer = ChoiceMaker<Command>;

/** The names of characters and ships. */
type NameOf = (id: string) => string;

function takersOf(state: Expedition, room: string, offer: Offer, nameOf: NameOf): Choice<Command>[] {
  const characters = new Set(partyOf(state).flatMap(({ character }) => character ?? []));
  const offerTo = (to: string, key: "give" | "stow") =>
    offer({ type: "take", room, to }, say(key, { name: nameOf(to) }));
  return [...[...characters].flatMap((id) => offerTo(id, "give")), ...state.ships.flatMap((id) => offerTo(id, "stow"))];
}

function statusOf(contents: Contents, kind: FeatureKind): Text | undefined {
  if (!isPresent(contents[kind])) return say("none");
  if (kind === "find" && contents.find.taken) return say("taken");
  return contents[kind].revealed ? say(kind === "hazard" ? "threatMade" : "revealed") : undefined;
}

function featureView(state: Expedition, contents: Contents, kind: FeatureKind, offer: Offer, nameOf: NameOf) {
  const [room, feature] = [contents.id, contents[kind]];
  const isThere = isPresent(feature);
  const isLying = kind === "find" && isThere && !contents.find.taken;
  return {
    feature: kind,
    title: say(`feature.${kind}`),
    stored: feature,
    heading: kind === "find" && isThere ? findLabel(contents.find) : feature.name,
    figures:
      kind === "hazard" &&
      isThere &&
      say("figures", { harm: contents.hazard.harm, segments: contents.hazard.segments }),
    status: statusOf(contents, kind),
    reveal:
      isThere && !feature.revealed
        ? offer({ type: "reveal", room, feature: kind }, say("reveal"), say(`reveals.${kind}`))
        : [],
    redraw: offer({ type: "redraw", room, feature: kind }, say("draw"), say(`draws.${kind}`)),
    takers: isLying ? takersOf(state, room, offer, nameOf) : [],
  };
}

/** Where the party stands, until somebody enters another room. */
function firstRoomOf(state: Expedition): Room | undefined {
  const occupied = partyOf(state).flatMap(({ at }) => roomIn(state, areaAt(state.deck, at)?.id ?? "") ?? []);
  return occupied[0] ?? entranceOf(state);
}

export function boardView(state: Expedition, viewer: Viewer, followed: string | undefined, nameOf: NameOf) {
  const offer = choiceMaker(viewer, explorationRules, state);
  const room = roomIn(state, followed ?? "") ?? firstRoomOf(state);
  const contents = room && (contentsIn(state, room.id) ?? contentsSchema.parse({ id: room.id }));
  const isSeen = (id: string) => state.seen.includes(id);
  const rooms = state.deck.plan?.rooms ?? [];
  const emptyTables = FEATURES.filter((kind) => state.tables[kind].length === 0);
  return {
    alerts: [
      ...(state.isFighting ? [reasonOf({ code: "exploration.fighting" })] : []),
      ...emptyTables.map((kind) => say("emptyTable", { table: say(`feature.${kind}`) })),
    ],
    shift: offer({ type: "shift" }, say("shift"), say("shiftHint")),
    progress: say("progress", { seen: rooms.filter(({ id }) => isSeen(id)).length, all: rooms.length }),
    rooms: rooms.map((each) => ({
      id: each.id,
      label: roomLabel(each),
      isSeen: isSeen(each.id),
      isOpen: each === room,
    })),
    room: room &&
      contents && {
        id: room.id,
        label: roomLabel(room),
        show: offer({ type: "show", room: room.id, shown: !isSeen(room.id) }, say(isSeen(room.id) ? "hide" : "show")),
        features: FEATURES.map((kind) => featureView(state, contents, kind, offer, nameOf)),
      },
  };
}

/** The motion scanner of a token, if it is a character of this viewer's. */
export function scannerView(state: Expedition, viewer: Viewer, token: string, nameOf: NameOf) {
  const character = state.story.characters[figureIn(state, token)?.character ?? ""];
  if (!character || state.isFighting) return undefined;
  const hint = say("scannerHint", { range: SCANNER_RANGE });
  const [scan] = choiceMaker(viewer, explorationRules, state)({ type: "scan", token }, say("scanner"), hint);
  return scan && { scan, left: say("resourcesLeft", { name: nameOf(character.id), count: character.resources }) };
}
