import { entryOf } from "../../rules/crew/story.ts";
import { APPROACHES } from "../../rules/crew/vocabulary.ts";
import type { Piece } from "../../rules/ship/schema.ts";
import { drivesIn } from "../../rules/voyage/jump.ts";
import { voyageRules } from "../../rules/voyage/rules.ts";
import type { Given, Holder, Voyage } from "../../rules/voyage/state.ts";
import { choiceMaker } from "../core/choices.ts";
import { reasonOf, say, sayUnder, type Text } from "../core/text.ts";
import type { Viewer } from "../core/viewer.ts";
import { bonusesOf, bonusTicks, tickedRoll } from "../crew/ticks.ts";

/** One holder, as one viewer has it. The voyage holds only the others that the viewer knows of. */
export interface HolderView {
  readonly viewer: Viewer;
  readonly voyage: Voyage;
  readonly holder: Holder;
  /** Of a holder or a piece. */
  readonly nameOf: (id: string) => string;
}

const sayVoyage = sayUnder("voyage");

function offer({ viewer, voyage }: HolderView, command: Given, label: Text, name?: Text) {
  return choiceMaker(viewer, voyageRules, voyage)(command, label, name);
}

function offerOn(view: HolderView, command: Given, verb: "add" | "use" | "give" | "fit" | "stow", item: Text) {
  return offer(view, command, sayVoyage(verb), sayVoyage(`${verb}Named`, { item }));
}

/** For a command that the viewer has yet to fill in, which cannot be judged before. */
function unjudged<Choice extends object>(choices: readonly Choice[]) {
  return choices.map((choice) => ({ ...choice, refusal: undefined }));
}

/** The ships come first for a character, since most finds end in the hold. A ship hands out to its crew. */
function recipientsOf({ voyage, holder, nameOf }: HolderView) {
  const others = Object.values(voyage.holders).filter(({ id }) => id !== holder.id);
  const holds = others
    .filter(({ ship }) => ship)
    .map(({ id }) => ({ id, name: sayVoyage("holdOf", { name: nameOf(id) }) }));
  const people = others
    .filter(({ id, ship }) => !ship && entryOf(voyage.story.characters, id)?.fate !== "dead")
    .map(({ id }) => ({ id, name: nameOf(id) }));
  return holder.ship ? [...people, ...holds] : [...holds, ...people];
}

export function stowChoice(view: HolderView, { id: gear, stowed }: Piece) {
  const command = { type: "stow", holder: view.holder.id, gear, stowed: !stowed } as const;
  return view.holder.ship ? offerOn(view, command, stowed ? "fit" : "stow", view.nameOf(gear)) : [];
}

/** What a ship has in its hold, or a character carries. */
export function belongingsView(view: HolderView) {
  const { id: holder, goods, gear, ship } = view.holder;
  const recipients = recipientsOf(view);
  const to = recipients[0]?.id;
  const supplies = sayVoyage("supplies");
  const add = unjudged(offer(view, { type: "addGoods", holder }, sayVoyage("add")))[0];
  const isLoose = ({ stowed }: Piece) => stowed || !ship;
  const pieceRow = (piece: Piece) => {
    const [item, named] = [view.nameOf(piece.id), { holder, gear: piece.id }];
    const partings = [
      ...(to ? offerOn(view, { type: "handGear", ...named, to }, "give", item) : []),
      ...offer(view, { type: "discardGear", ...named }, "×", sayVoyage("discard", { item })),
    ];
    return {
      id: piece.id,
      name: item,
      condition: piece.condition,
      state: piece.condition !== "working" && say(`condition.${piece.condition}`),
      choices: [...stowChoice(view, piece), ...(isLoose(piece) ? partings : [])],
    };
  };
  return {
    add,
    recipients: add ? recipients : [],
    supplies: ship && {
      name: supplies,
      count: ship.supplies,
      choices: [
        ...offerOn(view, { type: "addSupplies", holder }, "add", supplies),
        ...offerOn(view, { type: "useSupplies", holder }, "use", supplies),
      ],
    },
    goods: goods.map(({ name, count, text }) => ({
      name,
      count,
      text,
      choices: [
        ...offerOn(view, { type: "useGoods", holder, name }, "use", name),
        ...(to ? unjudged(offerOn(view, { type: "handGoods", holder, name, to }, "give", name)) : []),
      ],
    })),
    gearTitle: sayVoyage(ship ? "spares" : "gear"),
    gear: gear.filter(isLoose).map(pieceRow),
    fitted: gear.filter((piece) => !isLoose(piece)).map(pieceRow),
  };
}

/** Other ships' sheets are spared the hold and the log, until they have something to show there. */
export function hasHold({ goods, gear, ship }: Holder, isPlayers: boolean): boolean {
  return isPlayers || !!ship?.supplies || goods.length + drivesIn(gear).length > 0 || gear.some(({ stowed }) => stowed);
}

export function noteChoice(view: HolderView) {
  return unjudged(offer(view, { type: "note", holder: view.holder.id }, sayVoyage("write")))[0];
}

/** The viewer's characters aboard, each with a roll for each approach. Undefined for a ship that has no drive. */
export function jumpView(view: HolderView, ticked: ReadonlySet<string>) {
  const { id: ship, gear, ship: vessel } = view.holder;
  if (!vessel || drivesIn(gear).length === 0) return undefined;
  const jumpers = vessel.crew.flatMap((character) => {
    const [person, name] = [entryOf(view.voyage.story.characters, character), view.nameOf(character)];
    if (!person?.dealt || person.fate !== "alive") return [];
    const rolls = APPROACHES.flatMap((approach) => {
      const { label } = tickedRoll(ticked, person, approach);
      const command = { type: "jump", ship, character, approach, ...bonusesOf(ticked, person) } as const;
      return offer(view, command, label, sayVoyage("jumpNamed", { name, roll: label }));
    });
    return rolls.length > 0 ? [{ name, rolls, ticks: bonusTicks(ticked, person) }] : [];
  });
  const refusal = jumpers[0]?.rolls[0]?.refusal;
  const obstacle = jumpers.length === 0 ? sayVoyage("noJumper") : refusal && reasonOf(refusal);
  return { jumpers, hint: obstacle ?? sayVoyage("jumpHint") };
}
