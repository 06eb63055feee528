import { archivedFights } from "../../documents/archive/list.ts";
import { crewActors, isCompanion, readStory } from "../../documents/crew/characters.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { text, written } from "../../documents/text.ts";
import { actorAt, isInsider, thisViewer } from "../../documents/viewer.ts";
import { logOf } from "../../documents/voyage/logbook.ts";
import { crewOf, isCrewed, readHolder } from "../../documents/voyage/reading.ts";
import { belongingsView, hasHold, jumpView, noteChoice, stowChoice } from "../../presentation/voyage/hold.ts";
import type { HolderView } from "../../presentation/voyage/hold.ts";
import { logbookView } from "../../presentation/voyage/logbook.ts";
import { crewWorld } from "../crew/rolling.ts";
import { presented } from "../forms/controls.ts";
import { partField } from "../forms/fields.ts";
import { shortcutOf } from "../forms/shortcuts.ts";

// The pages of a ship's sheet and of a character's that are about what they have. Each is ready for its template.

const ADDRESS = { game: "voyage" };

const itemOf = (actor: Actor.Implementation, id: string) => actor.items.find(({ uuid }) => uuid === id);

/** A holder, among those to whom this user could hand something. A compendium's has no such company. */
function viewOf(actor: Actor.Implementation): HolderView {
  const people = [...crewActors().filter(isCompanion), ...(actor.type === "ship" ? crewOf(actor) : [])];
  const ships = game.actors.filter((ship) => isCrewed(ship) && isInsider(ship));
  const others = actor.pack ? [] : [...people, ...ships].map((other) => attempt(() => readHolder(other)));
  const holder = readHolder(actor);
  const holders = [...others.flatMap((other) => (other instanceof Refused ? [] : [other])), holder];
  return {
    holder,
    viewer: thisViewer(),
    voyage: { holders: Object.fromEntries(holders.map((each) => [each.id, each])), story: readStory(people, []) },
    nameOf: (id) => (itemOf(actor, id) ?? actorAt(id))?.name ?? "?",
  };
}

export function showsHold(ship: Actor.Implementation): boolean {
  return hasHold(readHolder(ship), isCrewed(ship));
}

/** Whether this user may open an actor's sheet, and those of its items. */
const canRead = (actor: Actor.Implementation) => actor.testUserPermission(game.user, "OBSERVER");

/** For the `hold` partial. */
export function holdView(actor: Actor.Implementation): object {
  const { recipients, gear, fitted, add, ...view } = belongingsView(viewOf(actor));
  const options = recipients.map(({ id, name }) => ({ value: id, label: written(name) }));
  const count = partField("count", text("voyage.count"), 1);
  const shown = {
    ...view,
    count: add && count,
    fitted: !canRead(actor) && fitted,
    to: options.length > 0 && partField("to", text("voyage.to"), "", options),
    adding: add && {
      fields: [partField("name", text("voyage.newGoods"), ""), count],
      add: { ...add, action: "enter" },
    },
    gear: gear.map((row) => ({
      ...row,
      opens: canRead(actor),
      img: itemOf(actor, row.id)?.img,
      shortcut: shortcutOf({ type: "Item", uuid: row.id }),
    })),
  };
  return presented(shown, ADDRESS);
}

/** The Stow button of each fitted piece, by its item's id. */
export function stowButtons(ship: Actor.Implementation): Record<string, unknown> {
  const view = viewOf(ship);
  const buttons = view.holder.gear.map(
    (piece) => [itemOf(ship, piece.id)?.id ?? "", stowChoice(view, piece)[0]] as const,
  );
  return presented(Object.fromEntries(buttons), ADDRESS);
}

/** For the `logbook` partial. */
export function logView(ship: Actor.Implementation): object {
  const view = viewOf(ship);
  const fights = archivedFights().filter(({ ships }) => ships.includes(ship.uuid));
  const { lines, ...log } = logbookView(view.viewer, logOf(ship), fights);
  const [write, jump] = [noteChoice(view), jumpView(view, crewWorld().ticked)];
  const days = new Intl.DateTimeFormat(game.i18n.lang, { dateStyle: "medium" });
  const entered = (choice: object) => ({ ...choice, action: "enter" });
  const shown = {
    ...log,
    lines: lines.map((line) => ({ ...line, day: days.format(line.time) })),
    writing: write && { field: partField("text", text("voyage.line"), ""), write: entered(write) },
    jump: jump && { ...jump, jumpers: jump.jumpers.map((each) => ({ ...each, rolls: each.rolls.map(entered) })) },
  };
  return presented(shown, ADDRESS);
}

/** For the `belongings` partial of a character. Whoever cannot open their ship's sheet has its hold and log here. */
export function carriedView(character: Actor.Implementation): object {
  const isShut = (ship: Actor.Implementation) => isInsider(ship) && !ship.testUserPermission(game.user, "LIMITED");
  const ships = game.actors.filter((ship) => isCrewed(ship) && isShut(ship) && crewOf(ship).includes(character));
  const pagesOf = (ship: Actor.Implementation) => ({
    title: text("voyage.holdOf", { name: ship.name }),
    logTitle: text("voyage.logOf", { name: ship.name }),
    hold: holdView(ship),
    logbook: logView(ship),
  });
  const pages = ships.map((ship) => attempt(() => pagesOf(ship)));
  return { own: holdView(character), ships: pages.filter((page) => !(page instanceof Refused)) };
}
