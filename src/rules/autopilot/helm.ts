import { shipWith, turnWith } from "../ship/copies.ts";
import { manoeuvresOf } from "../ship/flight-plan.ts";
import { costOf } from "../ship/manoeuvre-table.ts";
import { checkAltitude } from "../ship/manoeuvres.ts";
import { pointsLeft } from "../ship/performance.ts";
import { findRoutes, type Route } from "../ship/routes.ts";
import { shipRules } from "../ship/rules.ts";
import { STAGES } from "../ship/vocabulary.ts";
import { fullBatteryOf, weightOf } from "./arms.ts";
import { hasTerrain } from "./cover.ts";
import { dangerTo } from "./danger.ts";
import type { Shot } from "./firepower.ts";
import { extended, finish, Scorer, searchFrom, standstill, type Flight, type Outlook } from "./flights.ts";
import { optionOf } from "./options.ts";
import { priceOfEnergy } from "./power.ts";
import type { Situation } from "./situation.ts";
import { stanceOf } from "./stance.ts";
import type { Way } from "./ways.ts";

// The pilot's choice of a speed, of power for the engines, and of a flight.

/** What getting on is worth to a ship that is getting nowhere, in volleys for each round played. */
const RESTLESSNESS = 0.02;

type Engine = "propulsion" | "retro";

interface Choice {
  readonly scorer: Scorer;
  readonly flight: Flight;
  readonly engine?: Engine;
  readonly worth: number;
}

export interface Helm extends Pick<Flight, "speed" | "manoeuvres" | "placement" | "chance" | "harm"> {
  /** Where power must first be diverted (T12). */
  readonly engine: Engine | undefined;
  readonly shots: readonly Shot[];
}

const byWorth = (one: Choice, other: Choice) => other.worth - one.worth;

function shotsOf({ volley, actions }: Scorer, { openings, manoeuvres }: Flight): Shot[] {
  return volley.shotsOf(openings, actions - manoeuvres.length);
}

function boosted({ situation, full }: Outlook, scorer: Scorer, engine: Engine): Choice[] {
  const { ship } = scorer;
  if (shipRules.checkOwn(situation.battle, { type: "divert", ship: ship.id, use: engine })) return [];
  const left = pointsLeft(shipWith(ship, { turn: turnWith(ship.turn, { diverted: [engine] }) }));
  const flight = finish(searchFrom(scorer, standstill(scorer, left)));
  return [{ scorer, flight, engine, worth: flight.expected - priceOfEnergy(ship, shotsOf(scorer, flight)) / full }];
}

/** More propulsion helps a flight that has run out of it. More retro helps most where the ship aims best. */
function poweredChoices(outlook: Outlook, { scorer, flight }: Choice, slowest: Scorer): Choice[] {
  const wantsPropulsion = flight.left.propulsion === 0 && flight.ordered > 0;
  const wantsRetro = flight.left.retro === 0 || hasTerrain(slowest.battle.space);
  return [
    ...(wantsPropulsion ? boosted(outlook, scorer, "propulsion") : []),
    ...(wantsRetro && shotsOf(scorer, flight).length > 0 ? boosted(outlook, slowest, "retro") : []),
  ];
}

/** The flight that gets furthest along a way, from every square in reach. It is slow, but finds any gap. */
function threading(scorer: Scorer, way: Way): Flight | undefined {
  const { situation, ship, actions } = scorer;
  const { placement } = ship;
  const routes = [0, 1, -1]
    .map((levels) => placement.altitude + levels)
    .filter((altitude) => checkAltitude(situation.battle, ship, altitude).length === 0)
    .flatMap((altitude) => findRoutes(situation.battle, ship, actions, altitude));
  let [best, shortest]: [Route | undefined, number] = [undefined, way(placement)];
  for (const route of routes) {
    const length = way({ ...placement, x: route.x, y: route.y, altitude: route.altitude });
    if (length < shortest || (length === shortest && best && route.rank < best.rank))
      [best, shortest] = [route, length];
  }
  if (!best) return undefined;
  // A route leaves it open which pool pays for a climb, and its moves must have their propulsion.
  let spare = pointsLeft(ship).propulsion - best.propulsion;
  let flight: Flight | undefined = standstill(scorer);
  for (const leg of manoeuvresOf(best)) {
    const paid = leg.kind === "climb" ? costOf(leg, { propulsion: spare, retro: 0 }).propulsion : 0;
    const manoeuvre = leg.kind === "climb" ? { ...leg, propulsion: paid } : leg;
    spare -= paid;
    flight &&= extended(scorer, flight, optionOf(manoeuvre, flight.left));
  }
  return flight;
}

/** A way out for a ship whose best flight neither fires nor gets nearer. The longer the fight, the more it appeals. */
function unstuck({ situation, stance: { way } }: Outlook, best: Choice, scorers: readonly Scorer[]): Choice[] {
  const { battle, ship, errand } = situation;
  const isFiring = shotsOf(best.scorer, best.flight).some(({ worth }) => worth > 0);
  if (!way || (isFiring && !errand.goal)) return [];
  const length = way(best.flight.placement);
  if (length === 0 || length < way(ship.placement)) return [];
  for (const scorer of scorers) {
    const flight = threading(scorer, way);
    if (flight) return [{ scorer, flight, worth: flight.expected + RESTLESSNESS * (battle.fight?.round ?? 0) }];
  }
  return [];
}

/** The flight that best serves the order, over every speed that the ship can still choose (S5). */
export function helmOf(situation: Situation): Helm | undefined {
  const { battle, ship, order } = situation;
  const battery = fullBatteryOf(ship);
  const [stance, danger] = [stanceOf(situation), dangerTo(situation, battery)];
  const outlook = { situation, stance, danger, full: weightOf(ship, battery) };
  const allowed = (order.pace === "any" ? STAGES : [order.pace]).filter(
    (speed) => speed === ship.speed || !shipRules.checkOwn(battle, { type: "setSpeed", ship: ship.id, speed }),
  );
  const scorers = (allowed.length > 0 ? allowed : [ship.speed]).map(
    (speed) => new Scorer(outlook, shipWith(ship, { speed })),
  );
  const searches = scorers.map((scorer) => searchFrom(scorer, standstill(scorer)));
  const cutOff = Math.max(...searches.map(({ best }) => best.expected)) - (stance.mostLag ?? Infinity);
  const choices = searches.map((search): Choice => {
    const flight = search.best.expected < cutOff ? search.best : finish(search);
    return { scorer: search.scorer, flight, worth: flight.expected };
  });
  const [[plain], [slowest]] = [choices.sort(byWorth), scorers];
  if (!plain || !slowest) return undefined;
  const powered = ship.divertsPower ? poweredChoices(outlook, plain, slowest) : [];
  const [best = plain] = [plain, ...powered].sort(byWorth);
  const [{ scorer, flight, engine } = best] = [best, ...unstuck(outlook, best, scorers)].sort(byWorth);
  const { speed, manoeuvres, placement, chance, harm } = flight;
  return { speed, manoeuvres, placement, chance, harm, engine, shots: shotsOf(scorer, flight) };
}
