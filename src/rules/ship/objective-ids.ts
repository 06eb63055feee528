import type { Objectives } from "./battlefield.ts";

/** The same objectives, about ships that go by other ids. */
export function withShipIds(objectives: Objectives, idOf: (id: string) => string): Objectives {
  return {
    ...objectives,
    sides: objectives.sides.map((terms) => {
      const { objective } = terms;
      if (!objective || !("ships" in objective)) return terms;
      return { ...terms, objective: { ...objective, ships: objective.ships.map(idOf) } };
    }),
    reinforcements: objectives.reinforcements.map((wave) => ({ ...wave, ships: wave.ships.map(idOf) })),
  };
}
