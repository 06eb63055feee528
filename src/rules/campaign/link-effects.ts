import { applyOne as applyToAction } from "../boarding/apply.ts";
import type { Battle as Action, Squad } from "../boarding/battle.ts";
import type { Profile } from "../boarding/schema.ts";
import { least, range } from "../core/numbers.ts";
import { requireShip, shipIn, type Ship } from "../ship/battle.ts";
import { markersOf } from "../ship/markers.ts";
import { energyCeiling, serving } from "../ship/performance.ts";
import type { Equipment } from "../ship/schema.ts";
import { SKILL_LOST, type Campaign, type Event, type Leader, type LinkEvent, type Links } from "./link-state.ts";
import { combinedRules } from "./combined-rules.ts";
import { scarred } from "./ship-deck.ts";

/** The id of a recovered piece on its new ship, until a host gives it one of its own. */
export const PRIZE = "prize";

function ranksOf(squads: readonly Squad[]): Profile[] {
  return squads.filter(({ side, role }) => side === "defender" && role !== "hq").flatMap(({ models }) => models);
}

/** A tenth of the defenders for each damage marker above 1. */
export function tenthsLost(ship: Ship): number {
  return Math.max(0, markersOf(ship).damage - 1);
}

/** Commanders are neither counted nor lost. */
export function lossesTo(ship: Ship, squads: readonly Squad[]): number {
  const models = ranksOf(squads).reduce((sum, { count }) => sum + count, 0);
  return Math.round((models * tenthsLost(ship)) / 10);
}

/** Each loss comes from the largest profile, so that specialists go last. */
function thinned(squads: readonly Squad[], lost: number): readonly Squad[] {
  return range(1, lost).reduce((left) => {
    const largest = least(ranksOf(left), ({ count }) => -count);
    const less = (profile: Profile) => (profile === largest ? { ...profile, count: profile.count - 1 } : profile);
    return left.map((squad) => ({ ...squad, models: squad.models.map(less) }));
  }, squads);
}

/** The player turn under way, from 1. */
export function turnOf({ mission }: Action): number {
  return 2 * mission.round - (mission.side === "attacker" ? 1 : 0);
}

function withPieces(ship: Ship, pieces: readonly Equipment[], change: Partial<Equipment>): Ship {
  return { ...ship, equipment: ship.equipment.map((each) => (pieces.includes(each) ? { ...each, ...change } : each)) };
}

/** A ship that lists no generator loses its energy to generator faults instead. */
function sabotaged(ship: Ship): Ship {
  const generators = serving(ship, "energy");
  const last = Math.max(0, ...ship.effects.map(({ id }) => id));
  const faults = range(1, generators.length > 0 ? 0 : energyCeiling(ship)).map(
    (step) => ({ id: last + step, kind: "generator", compartment: ship.stations.engineering, wear: false }) as const,
  );
  return {
    ...withPieces(ship, generators, { condition: "destroyed" }),
    effects: [...ship.effects, ...faults],
    energy: { ...ship.energy, value: 0 },
  };
}

function leaderless(ship: Ship): Ship {
  const less = (skill: number) => Math.max(0, skill - SKILL_LOST);
  const { piloting, gunnery, engineering, command } = ship.skills;
  const skills = { piloting: less(piloting), gunnery: less(gunnery), engineering: less(engineering) };
  return { ...ship, skills: { ...skills, command: less(command) } };
}

function withShip(campaign: Campaign, id: string, change: (ship: Ship) => Ship): Campaign {
  const { combined } = campaign;
  const ships = { ...combined.fleet.ships, [id]: change(requireShip(combined.fleet, id)) };
  return { ...campaign, combined: { ...combined, fleet: { ...combined.fleet, ships } } };
}

/** The piece stays on its old ship's list as a wreck, as a ship with none of a kind would have its service in full. */
function plundered(campaign: Campaign, { boarder, target, piece }: Extract<LinkEvent, { link: "recovery" }>): Campaign {
  const taken = shipIn(campaign.combined.fleet, target)?.equipment.filter(({ id }) => id === piece) ?? [];
  const prizes = taken.map((each) => ({ ...each, id: PRIZE, compartment: "" }));
  const robbed = withShip(campaign, target, (ship) =>
    withPieces(ship, taken, { condition: "destroyed", wear: "destroyed" }),
  );
  return withShip(robbed, boarder, (ship) => ({ ...ship, equipment: [...ship.equipment, ...prizes] }));
}

function withLinks(campaign: Campaign, change: Partial<Links>): Campaign {
  return { ...campaign, links: { ...campaign.links, ...change } };
}

function settling(campaign: Campaign, transfer: Links["settled"][number]): Campaign {
  return withLinks(campaign, { settled: [...campaign.links.settled, transfer] });
}

function withLeader(campaign: Campaign, character: string, change: Partial<Leader>): Campaign {
  const leaders = campaign.links.leaders.map((each) => (each.character === character ? { ...each, ...change } : each));
  return withLinks(campaign, { leaders });
}

function applyLink(campaign: Campaign, event: LinkEvent): Campaign {
  const { action, links } = campaign;
  switch (event.link) {
    case "boarded": {
      const [deck, squads] = [scarred(action.deck, event.scars), thinned(action.squads, event.lost)];
      return withLinks({ ...campaign, action: { ...action, deck, squads } }, { boarder: event.boarder });
    }
    case "sabotage":
      return settling(withShip(campaign, event.target, sabotaged), "ship");
    case "assassination":
      return settling(withShip(campaign, event.target, leaderless), "ship");
    case "recovery":
      return settling(plundered(campaign, event), "ship");
    case "led": {
      const { character, squad } = event;
      const isKnown = links.leaders.some((leader) => leader.character === character);
      if (isKnown) return withLeader(campaign, character, { squad, fallen: false });
      return withLinks(campaign, { leaders: [...links.leaders, { character, squad, rolledOn: 0, fallen: false }] });
    }
    case "steppedDown":
      return withLinks(campaign, { leaders: links.leaders.filter(({ character }) => character !== event.character) });
    case "urged": {
      const status = { turn: { inspired: event.inspired } };
      const urged = applyToAction(action, { type: "squadChanged", squad: event.squad, status });
      return withLeader({ ...campaign, action: urged }, event.character, { rolledOn: turnOf(action) });
    }
    case "fell":
      return withLeader(campaign, event.character, { fallen: true });
    case "heartened":
      return settling(campaign, "victory");
    case "dismayed":
      return settling(campaign, event.side);
  }
}

export function applyOne(campaign: Campaign, event: Event): Campaign {
  if ("link" in event) return applyLink(campaign, event);
  return { ...campaign, combined: combinedRules.apply(campaign.combined, [event]) };
}
