import { markerBadge } from "../../canvas/ship/markers.ts";
import { crewActorAt, crewActors, isCompanion } from "../../documents/crew/characters.ts";
import { viewOf, type View } from "../../documents/ship/controls.ts";
import { isPlayersShip, isUnlinked } from "../../documents/ship/linking.ts";
import { compartmentName } from "../../documents/ship/reading.ts";
import { shipRefOfActor, type ShipRef } from "../../documents/ship/ship-refs.ts";
import { text } from "../../documents/text.ts";
import { say } from "../../presentation/core/text.ts";
import { compartmentField, compartmentOptions, figureFields } from "../../presentation/ship/fields.ts";
import { pieceSummary, stationFields } from "../../presentation/ship/fields.ts";
import { markersView, sheetView } from "../../presentation/ship/sheet.ts";
import { overloadOf } from "../../presentation/shipyard/overload.ts";
import { approachAt } from "../../rules/campaign/stations.ts";
import { APPROACHES } from "../../rules/crew/vocabulary.ts";
import { neighboursOf } from "../../rules/ship/compartments.ts";
import type { Piece, Seat, ShipData } from "../../rules/ship/schema.ts";
import { postCount, postsOf, stationsOf } from "../../rules/ship/stations.ts";
import { FAULT_RESULTS, STATIONS } from "../../rules/ship/vocabulary.ts";
import { ratingOf } from "../../rules/shipyard/rating.ts";
import { fieldsOf, optionsOf, partField, systemFieldsOf, writtenOptions } from "../forms/fields.ts";
import { shortcutOf } from "../forms/shortcuts.ts";

// The fields of a ship's sheet.

/** What the GM may choose of a fault that they add. */
export function faultFields(ship: ShipData) {
  const random = { value: "", label: text("damage.random") };
  return [
    partField("compartment", text("piece.compartment"), "", [random, ...writtenOptions(compartmentOptions(ship))]),
    partField("result", text("damage.result"), "", [random, ...optionsOf(FAULT_RESULTS, "fault")]),
    partField("wear", text("damage.asWear"), false),
  ];
}

export function weaponShortcut({ actor }: ShipRef, id: string): string | undefined {
  const item = actor.items.get(id);
  return item?.type === "weapon" ? shortcutOf({ kind: "weapon", uuid: item.uuid }) : undefined;
}

function figuresView({ shipRef, ship }: View) {
  const field = systemFieldsOf(shipRef.actor);
  const { nature, pools, stages, byStage, skills, others } = figureFields(ship);
  return {
    stages,
    nature: nature.map(field),
    pools: pools.map((pool) => ({ ...pool, current: field(pool.current), most: field(pool.most) })),
    byStage: byStage.map(({ label, cells }) => ({ label, cells: cells.map(field) })),
    skills: skills.map(field),
    others: others.map(field),
  };
}

function gearView({ shipRef, ship }: View) {
  const rowsOf = (piece: Piece) => {
    const { id, condition } = piece;
    const item = shipRef.actor.items.get(id);
    if (!item) return [];
    return {
      id,
      condition,
      name: item.name,
      img: item.img,
      figures: pieceSummary(ship, piece),
      place: systemFieldsOf(item)(compartmentField(ship, piece)),
      state: condition !== "working" && say(`condition.${condition}`),
      shortcut: shortcutOf({ type: "Item", uuid: item.uuid }),
      remove: say("sheet.remove", { name: item.name }),
    };
  };
  const rows = { weapon: ship.weapons.flatMap(rowsOf), equipment: ship.equipment.flatMap(rowsOf) };
  return (["weapon", "equipment"] as const).map((type) => ({
    type,
    rows: rows[type],
    title: say(`sheet.${type}.title`),
    add: say(`sheet.${type}.add`),
  }));
}

function layoutView({ shipRef, ship }: View) {
  const field = fieldsOf(shipRef.actor);
  const options = compartmentOptions(ship);
  return {
    stations: stationFields(ship).map(systemFieldsOf(shipRef.actor)),
    compartments: ship.compartments.map(({ id }) => {
      const name = compartmentName(ship, id);
      const touching = neighboursOf(ship, id).map((other) => other.id);
      return {
        id,
        name: field(`system.compartments[${id}].name`, text("sheet.compartmentName"), undefined, name),
        remove: ship.compartments.length > 1 && text("sheet.remove", { name }),
        others: options
          .filter(({ value }) => value !== id)
          .map((other) => ({ ...other, pressed: touching.includes(other.value) })),
      };
    }),
  };
}

function seatView({ shipRef, ship }: View, seat: Seat) {
  const actor = crewActorAt(seat.character);
  const officer = postsOf(ship, seat.station).find((post) => post.officer?.id === seat.character)?.officer;
  const name = actor?.name ?? text("seats.deleted");
  const path = `system.seats[${seat.character}].approach`;
  return {
    name,
    character: seat.character,
    img: actor?.img,
    skill: officer ? text("seats.skill", { skill: officer.skill }) : text("seats.standIn"),
    approach:
      actor &&
      fieldsOf(shipRef.actor)(path, text("crew.approach"), optionsOf(APPROACHES, "approach"), approachAt(seat)),
    remove: text("seats.remove", { name }),
  };
}

function seatsView(view: View) {
  const { ship } = view;
  const characters = crewActors()
    .filter(isCompanion)
    .map(({ uuid, name }) => ({ value: uuid, label: name }));
  return STATIONS.map((station) => {
    const taken = ship.seats.filter((each) => each.station === station);
    const exists = stationsOf(ship).includes(station);
    const free = postCount(ship, station) - taken.length;
    return {
      station,
      title: text(`stationName.${station}`),
      compartment: exists && compartmentName(ship, ship.stations[station]),
      taken: taken.map((each) => seatView(view, each)),
      free: free > 0 && (exists ? text("seats.free", { count: free }) : text("seats.noCommand")),
      pick: free > 0 && characters.length > 0 && partField("character", text("seats.character"), "", characters),
    };
  });
}

export function viewOfActor(actor: Actor.Implementation): View {
  const view = viewOf(shipRefOfActor(actor), false);
  if (!actor.pack) return view;
  // A compendium's ship cannot be found by its id, and takes no orders.
  const observes = () => actor.testUserPermission(game.user, "OBSERVER");
  return { ...view, viewer: { ...view.viewer, observes }, checkHost: () => ({ code: "importFirst" }) };
}

export function shipView(actor: Actor.Implementation) {
  const view = viewOfActor(actor);
  const sheet = sheetView(view);
  const markers = markersView(view.ship)
    .filter(({ marker }) => marker !== "altitude" || view.shipRef.token)
    .map(markerBadge);
  if (!sheet) return { markers, isLimited: true };
  return {
    markers,
    alerts: sheet.alerts,
    figures: figuresView(view),
    gear: gearView(view),
    engineering: { ...sheet.engineering, faultFields: faultFields(view.ship) },
    seats: seatsView(view),
    modifiers: (sheet.modifiers.composer ?? sheet.modifiers.list[0]) && sheet.modifiers,
    shipyard: {
      rating: say("shipyard.rating", { rating: ratingOf(view.ship) }),
      overload: overloadOf(view.ship),
      canOpen: actor.isOwner && !actor.pack,
    },
    layout: layoutView(view),
    unlinked:
      game.user.isGM &&
      isPlayersShip(actor) &&
      isUnlinked(actor) &&
      say(actor.isToken ? "link.copy" : "link.prototype"),
  };
}
