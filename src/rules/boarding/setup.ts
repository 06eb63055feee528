import { moveTo } from "./advance.ts";
import { restore } from "./casualties.ts";
import type { CommandOf } from "./commands.ts";
import { floorOf } from "./course.ts";
import { contains, middleOf } from "./geometry.ts";
import { change, progress, record, tell, type Rule, type SquadRule } from "./log.ts";
import { progressSchema } from "./mission.ts";
import { refuseIf } from "./refusals.ts";

export const setTerms: Rule<CommandOf<"setTerms">> = {
  check: ({ mission }, { terms }) =>
    refuseIf(
      mission.stage !== "setup" && (terms.type !== mission.type || terms.objective !== mission.objective),
      "alreadyBegun",
    ),
  resolve: (log, { terms }) => progress(log, terms),
};

export const choose: Rule<CommandOf<"choose">> = {
  check: ({ mission }) => refuseIf(mission.stage !== "setup", "alreadyBegun"),
  resolve(log, { side, stratagems }) {
    progress(log, { stratagems: { ...log.battle.mission.stratagems, [side]: stratagems } });
  },
};

export const mark: Rule<CommandOf<"mark">> = {
  check: ({ deck }, command) => refuseIf(!contains(floorOf(deck), middleOf(command.mark)), "offDeck"),
  resolve(log, { mark: added }) {
    const isUnique = added.kind === "artefact" || added.kind === "extraction";
    const kept = log.battle.deck.marks.filter(({ id, kind }) => id !== added.id && !(isUnique && kind === added.kind));
    record(log, { type: "deckChanged", deck: { marks: [...kept, added] } });
    if (added.kind === "artefact") progress(log, { artefact: { x: added.x, y: added.y } });
    tell(log, { type: "marked", word: added.kind, secret: "gm" });
  },
};

export const unmark: Rule<CommandOf<"unmark">> = {
  check: ({ deck }, { id }) => refuseIf(!deck.marks.some((each) => each.id === id), "noMark"),
  resolve(log, { id }) {
    const { marks } = log.battle.deck;
    record(log, { type: "deckChanged", deck: { marks: marks.filter((each) => each.id !== id) } });
    tell(log, { type: "unmarked", word: marks.find((each) => each.id === id)?.kind ?? "", secret: "gm" });
  },
};

export const setLamp: Rule<CommandOf<"setLamp">> = {
  check: ({ deck }, { at }) => refuseIf(!contains(floorOf(deck), at), "offDeck"),
  resolve(log, { id, at, grade }) {
    const others = log.battle.deck.lamps.filter((lamp) => lamp.id !== id);
    record(log, { type: "deckChanged", deck: { lamps: grade > 0 ? [...others, { id, ...at, grade }] : others } });
    tell(log, { type: grade > 0 ? "marked" : "unmarked", word: "lamp", secret: "gm" });
  },
};

/** The GM's own hand: no distance, wall or sensor counts. A squad in reserve comes on. */
export const place: SquadRule<CommandOf<"place">> = {
  check: () => [],
  resolve(log, squad, { to }) {
    moveTo(log, squad, to);
    if (squad.status.place === "reserve" && contains(floorOf(log.battle.deck), to)) {
      const hidden = squad.side === "attacker" && log.battle.mission.type !== "boarding";
      change(log, squad, { place: "deck", hidden, entry: { x: Math.round(100 * to.x), y: Math.round(100 * to.y) } });
    }
    tell(log, { type: "placed", squad: squad.id });
  },
};

/** Back to the setup, with whole squads. The damage to the deck stays. */
export const reset: Rule<CommandOf<"reset">> = {
  check: () => [],
  resolve(log) {
    for (const squad of log.battle.squads) restore(log, squad);
    progress(log, progressSchema.parse({}));
    tell(log, { type: "reset" });
  },
};
