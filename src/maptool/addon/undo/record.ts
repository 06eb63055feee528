import { isSame, stringsIn } from "../../../rules/core/changes.ts";
import { turnEventSchema } from "../../../rules/ship/turn-order.ts";
import { MARK_PROPERTY } from "../../exchange/battlefield.ts";
import { DATA_PROPERTY, PILOT_PROPERTY } from "../../exchange/properties.ts";
import { pendingChanges } from "../draft.ts";
import { mapTokens } from "../host.ts";
import { readInitiative, readMap, tokenAt, type Initiative } from "../map.ts";
import { written } from "../text.ts";
import { addEntry, type TokenChange } from "./history.ts";
import { journal } from "./journal.ts";
import { propertyDifferences, valueOn } from "./values.ts";

const HEADLINE_LENGTH = 160;
const TURN = [DATA_PROPERTY, "system", "turn"];

/** Whatever the order. */
export const rowsOf = ({ tokens }: Initiative): string[] => tokens.map(({ tokenId }) => tokenId).sort();

/** The stamps of mines follow the battlefield, and what the GM asks of the autopilot is no part of a turn. */
const UNRECORDED = [MARK_PROPERTY, PILOT_PROPERTY];

/** Markers are left out, since they follow the properties. */
function writtenChanges(): TokenChange[] {
  return pendingChanges().flatMap(({ token, kind, name, before, after }): TokenChange[] => {
    if (kind === "state" || kind === "bar" || UNRECORDED.includes(name)) return [];
    if (kind !== "property")
      return journal().formerPlaces.get(token)?.[kind] === undefined ? [{ token, kind, path: [], before, after }] : [];
    return propertyDifferences(name, String(before ?? ""), String(after)).map((each) => ({ token, kind, ...each }));
  });
}

function changesByHand(): TokenChange[] {
  return mapTokens().flatMap((host) =>
    (["x", "y", "facing"] as const).flatMap((kind) => {
      const [token, path] = [host.getId(), []];
      const before = journal().formerPlaces.get(token)?.[kind];
      return before === undefined ? [] : { token, kind, path, before, after: valueOn(host, { kind, path }) };
    }),
  );
}

/** How the rules hide and reveal a ship. These are written at once, and are not among the drafts. */
function concealment(): TokenChange[] {
  const ships = readMap().tokens.filter(({ type }) => type === "ship");
  return ships.flatMap(({ id, host }) =>
    (["visible", "layer"] as const).map((kind) => ({
      token: id,
      kind,
      path: [],
      after: valueOn(host, { kind, path: [] }),
    })),
  );
}

function revealedSince(concealed: readonly TokenChange[]): TokenChange[] {
  return concealment().map((change) => ({
    ...change,
    before: concealed.find(({ token, kind }) => token === change.token && kind === change.kind)?.after,
  }));
}

function record(before: Initiative, concealed: readonly TokenChange[]): void {
  const { played, headline, isUndoing } = journal();
  if (headline === undefined || isUndoing) return;
  const after = readInitiative();
  const isListChanged = !isSame(rowsOf(before), rowsOf(after));
  if (played.length === 0 && !isListChanged) return;

  const { tokens, id: map } = readMap();
  const named = [...new Set([...new Set(stringsIn(played))].flatMap((id) => tokenAt(tokens, id)?.id ?? []))];
  const fighters = [before, after].flatMap((list) => (list.round > 0 ? rowsOf(list) : []));
  // Every command also tidies what was typed on other tokens, which is no part of it.
  const isBystander = (id: string) => !isListChanged && !named.includes(id) && !!tokenAt(tokens, id);
  // Out of a fight, the next command wipes a ship's turn.
  const isFleeting = ({ token, path }: TokenChange) => isSame(path.slice(0, 3), TURN) && !fighters.includes(token);
  const changes = [...writtenChanges(), ...changesByHand(), ...revealedSince(concealed)].filter(
    (each) => !isBystander(each.token) && !isFleeting(each) && !isSame(each.before, each.after),
  );
  // A command that changed nothing, such as a plain roll, leaves nothing to undo.
  if (changes.length === 0 && !isListChanged) return;
  addEntry({
    map,
    named,
    changes,
    headline: written(headline).slice(0, HEADLINE_LENGTH),
    turns: played.flatMap((each) => turnEventSchema.safeParse(each).data ?? []),
    ...(isListChanged && { initiative: { before, after: rowsOf(after) } }),
  });
}

/** Call it as a command starts, and what it gives before the writes are sent: that adds the command to the history. */
export function watchCommand(): () => void {
  const [list, concealed] = [readInitiative(), concealment()];
  return () => record(list, concealed);
}
