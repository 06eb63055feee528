import type { Refusal } from "../../rules/core/protocol.ts";
import type { Player } from "../../rules/core/rule-set.ts";
import type { Battle, Officer, Ship } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import { distanceBetween } from "../../rules/ship/geometry.ts";
import { shipRules } from "../../rules/ship/rules.ts";
import { fixesSpeed, postCount, postFor, postsOf, RESOURCE_BONUS } from "../../rules/ship/stations.ts";
import { actionsAt as actionsPerTurn, stationsOf, type Manning, type Post } from "../../rules/ship/stations.ts";
import type { Station } from "../../rules/ship/vocabulary.ts";
import { choiceMaker, type Choice } from "../core/choices.ts";
import { reasonOf, say, type Text } from "../core/text.ts";
import { isInsider, type Viewer } from "../core/viewer.ts";

// Who works which station, and how a command is offered to them.

/** A ship before one viewer. Their host fills this in. */
export interface ShipView {
  readonly viewer: Viewer;
  readonly battle: Battle;
  readonly ship: Ship;
  /** The ship that they are aiming at, which is in `battle` too, or why there is none. */
  readonly target: Ship | Refusal;
  /** The officers whose next roll they have ticked to take a resource. */
  readonly boosted: ReadonlySet<string>;
  /** The name of a ship, an officer, or one of this ship's pieces. */
  readonly nameOf: (id: string) => string;
  /** The name of one of the target's pieces, where two ships' pieces may share an id. */
  readonly nameOnTarget?: (id: string) => string;
  /** The compartment that they have chosen for their shots at a ship. */
  readonly calledShot?: { readonly target: string; readonly compartment: string } | undefined;
  /** Whether objectives have yet to decide the fight, for a host that leaves them out of a `battle` of a few ships. */
  readonly hasOpenObjectives?: boolean;
  /** What the host would refuse before it asks the rules, such as a move on a grid of hexagons. */
  readonly checkHost: (command: Command) => Refusal | undefined;
}

/** A command as the viewer is offered it, or undefined if it is not theirs to give. */
export function offer(view: ShipView, command: Command, label: Text, name?: Text): Choice<Command> | undefined {
  const [choice] = choiceMaker(view.viewer, shipRules, view.battle)(command, label, name);
  return choice && { ...choice, refusal: view.checkHost(command) ?? choice.refusal };
}

/** Marks the one of several choices that is in force. It is not greyed, though it would change nothing. */
export function pressedIf(isInForce: boolean, choice: Choice<Command> | undefined): Choice<Command>[] {
  if (!choice) return [];
  return [isInForce ? { ...choice, pressed: true, refusal: undefined } : choice];
}

/** Offered during the ship's turn, to its owner and its crew. */
export function endTurnChoice(view: ShipView) {
  const { fight } = view.battle;
  if (fight?.acting !== view.ship.id) return undefined;
  return offer(view, { type: "passTurn", ship: view.ship.id, round: fight.round }, say("helm.endTurn"));
}

function ownOfficers(player: Player, ship: Ship, station: Station): Officer[] {
  return postsOf(ship, station).flatMap(({ officer }) => (officer && player.owns(officer.id) ? [officer] : []));
}

/** In whose name a player works a station: a character of theirs, the ship as its owner, or not at all. */
export function manningOf(
  player: Player,
  ship: Ship,
  station: Station,
  boosted: ReadonlySet<string>,
): Manning | undefined {
  const own = ownOfficers(player, ship, station);
  const spender = own.find(({ id, resources }) => resources > 0 && boosted.has(id));
  if (spender) return { by: spender.id, boost: true };
  // An owner with several posts to use leaves the choice to the rules.
  if (player.owns(ship.id) && (own.length === 0 || postCount(ship, station) > 1)) return {};
  const officer = own.find(({ id }) => postFor(ship, station, { by: id }).actions > 0) ?? own[0];
  return officer && { by: officer.id };
}

/** The ticks that spend a resource of the viewer's characters on their next roll. */
export function boostsAt({ viewer, ship, boosted, nameOf }: ShipView, station: Station) {
  const officers = ownOfficers(viewer, ship, station);
  return officers.map(({ id, resources }) => ({
    officer: id,
    label: say("helm.boost", { who: nameOf(id), bonus: RESOURCE_BONUS, left: resources }),
    shortLabel:
      officers.length > 1
        ? say("helm.boostShort", { who: nameOf(id), bonus: RESOURCE_BONUS, left: resources })
        : say("helm.boostOwn", { bonus: RESOURCE_BONUS, left: resources }),
    pressed: resources > 0 && boosted.has(id),
    refusal: resources > 0 ? undefined : { code: "noResource" },
  }));
}

export function targetText({ ship, target, nameOf }: ShipView): Text {
  if ("code" in target) return reasonOf(target);
  return say("helm.target", { target: nameOf(target.id), count: distanceBetween(ship.placement, target.placement) });
}

/** Warns the other stations that acting now would leave the pilot no choice of speed (S5). */
export function speedNotice({ battle, ship }: ShipView): Text | undefined {
  return fixesSpeed(battle, ship) ? say("helm.fixesSpeed", { speed: ship.speed }) : undefined;
}

function pipsOf({ station, actions }: Post) {
  return {
    label: say("helm.actionsLeft", { station, count: actions }),
    pips: Array.from({ length: actionsPerTurn(station) }, (_, index) => index < actions),
  };
}

/** The actions left at each of a station's posts. */
export function actionsAt(ship: Ship, station: Station) {
  return postsOf(ship, station).map(pipsOf);
}

/** Who aboard still has actions. Only those who know the ship are told. */
export function postsView({ viewer, ship, nameOf }: ShipView) {
  const posts = isInsider(viewer, ship.id) ? stationsOf(ship).flatMap((station) => postsOf(ship, station)) : [];
  return posts.map((post) => ({
    name: post.officer ? nameOf(post.officer.id) : say(`stationName.${post.station}`),
    actions: [pipsOf(post)],
  }));
}
