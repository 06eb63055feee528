import { trialOf, type TrialSetup } from "../shipyard/trials.ts";
import { boardingFight, type BoardingSetup } from "./boarding/matchup.ts";
import { massMatchup, type MassSetup } from "./commander.ts";
import { shipFight, type ShipSetup } from "./ship-matchup.ts";
import type { Matchup } from "./simulation.ts";

/** A matchup as plain data, which another thread can be sent. */
export type Setup = ShipSetup | MassSetup | BoardingSetup | TrialSetup;

export interface PortableMatchup extends Matchup {
  readonly setup: Setup;
}

export function playOf(setup: Setup): Matchup["play"] {
  switch (setup.game) {
    case "ship":
      return (dice) => shipFight(setup.start, setup.entries, dice);
    case "mass":
      return massMatchup(setup.start, setup.names).play;
    case "boarding":
      return (dice) => boardingFight(setup.start, dice);
    case "trial":
      return trialOf(setup.friendly, setup.hostile, setup.rules).play;
  }
}
