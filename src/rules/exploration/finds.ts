import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { checkLiving } from "../crew/refusals.ts";
import { entryOf } from "../crew/story.ts";
import { roomNameOf } from "./events.ts";
import { contentsIn, roomIn, type Expedition } from "./expedition.ts";
import { refuse, refuseIf, type Rule } from "./refusals.ts";
import { isPresent, type FeatureKind } from "./schema.ts";

// What a room holds, as it comes into play. A host makes a threat of a revealed hazard, and gear or goods of a find.

function checkPresent(state: Expedition, room: string, kind: FeatureKind): Refusal[] {
  const contents = contentsIn(state, room);
  return roomIn(state, room) ? refuseIf(!contents || !isPresent(contents[kind]), "empty") : refuse("noRoom");
}

export const reveal: Rule<"reveal"> = {
  givenBy: "gm",
  check: (state, { room, feature }) => [
    ...checkPresent(state, room, feature),
    ...refuseIf(contentsIn(state, room)?.[feature].revealed, "alreadyRevealed"),
  ],
  resolve(log, { room: id, feature }) {
    const [room, before] = [roomIn(log.state, id), contentsIn(log.state, id)];
    if (!room || !before) return;
    const contents = { ...before, [feature]: { ...before[feature], revealed: true } };
    record(log, { type: "revealed", room: roomNameOf(room), feature, contents });
  },
};

export const take: Rule<"take"> = {
  givenBy: "gm",
  check: (state, { room, to }) => [
    ...checkPresent(state, room, "find"),
    ...refuseIf(contentsIn(state, room)?.find.taken, "alreadyTaken"),
    ...(entryOf(state.story.characters, to)
      ? checkLiving(state.story, to)
      : refuseIf(!state.ships.includes(to), "noTaker")),
  ],
  resolve(log, { room, to }) {
    const find = contentsIn(log.state, room)?.find;
    if (find) record(log, { type: "taken", room, to, isShip: log.state.ships.includes(to), find });
  },
};
