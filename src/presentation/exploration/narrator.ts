import type { Event, EventOf } from "../../rules/exploration/events.ts";
import { SCANNER_RANGE } from "../../rules/exploration/scanner.ts";
import { isToldBy, tell, type Line, type Narrator, type Reader, type Tellers } from "../core/cards.ts";
import { listOf } from "../core/text.ts";
import { findLabel, roomLabel, say } from "./words.ts";

interface Context extends Reader {
  /** Shows the GM what a room holds. */
  readonly openRoom: (id: string) => void;
}

function tellRevealed({ room, feature, contents }: EventOf<"revealed">): Line[] {
  const { name, text } = contents[feature];
  const body = text ? [{ text }] : [];
  if (feature === "description") return [{ text: roomLabel(room), tone: "title" }, ...body];
  const what = feature === "find" ? findLabel(contents.find) : name || roomLabel(room);
  return [{ text: say(`card.${feature}`, { name: what }), tone: "title" }, ...body];
}

/** What a room holds is told only once it is revealed. Corridors and doors are seen on the map, and need no line. */
const TELLERS: Tellers<Event, Context> = {
  overridden: () => false,
  moved: () => false,
  doorOpened: () => false,
  covered: () => false,
  stocked: () => false,
  uncovered({ rooms, by }, { name, isGm, openRoom }) {
    const list = listOf(rooms.map(roomLabel));
    const text = by ? say("card.discovered", { name: name(by), rooms: list }) : say("card.shown", { rooms: list });
    const buttons = rooms.map((room) => ({ label: roomLabel(room), run: () => openRoom(room.id) }));
    return rooms.length > 0 && { text, tone: "title", buttons: isGm ? buttons : [] };
  },
  revealed: tellRevealed,
  taken: ({ to, isShip, find }, { name }) => [
    { text: say(isShip ? "card.stowed" : "card.taken", { name: name(to), find: findLabel(find) }), tone: "title" },
    ...(find.revealed || !find.text ? [] : [{ text: find.text }]),
  ],
  scanned: ({ character, blips, nearest }, { name }) => [
    { text: say("card.scanned", { name: name(character) }), tone: "title" },
    nearest === null
      ? { text: say("card.noBlip", { range: SCANNER_RANGE }), tone: "good" }
      : { text: say("card.blips", { count: blips.length, nearest }), tone: "bad" },
  ],
  gathered: ({ room }) => ({ text: say("card.gathered", { room: roomLabel(room) }), tone: "title" }),
  shifted: () => [{ text: say("shift"), tone: "title" }, { text: say("card.shifted") }],
  shiftFailed: (_event, { isGm }) => isGm && { text: say("card.shiftFailed"), tone: "title" },
};

export function explorationNarrator(openRoom: Context["openRoom"]): Narrator {
  return (event, reader) => (isToldBy(TELLERS, event) ? tell(TELLERS, event, { ...reader, openRoom }) : []);
}
