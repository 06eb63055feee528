import { text } from "../../documents/text.ts";
import type { DeckView } from "../../presentation/boarding/map.ts";
import { radiusOfLamp, type Deck, type Mark } from "../../rules/boarding/deck.ts";
import { SENSOR_RADIUS } from "../../rules/boarding/detection.ts";
import type { Point } from "../../rules/boarding/geometry.ts";
import { stopsLight } from "../../rules/boarding/walls.ts";
import { textureOf } from "../badges.ts";
import { DOOR_COLOURS } from "../decks/doors.ts";
import { box, fieldOf, INCH, line, shape } from "../decks/pen.ts";
import type { Art } from "../marker-art.ts";
import { PALETTE } from "../palette.ts";
import { SHAPES } from "../shapes.ts";
import { SIDE_COLOURS } from "./markers.ts";

const ZONES = { cover: "#8fa6bd", difficult: "#c9a36b", dangerous: PALETTE.refused } as const;

/** On a painted deck, only what the picture does not show is drawn. A GM who edits one is shown every mark's box. */
export type Look = "bare" | "painted" | "editing";

function pin(layer: PIXI.Container, { x, y }: Point, art: Art, inches: number): void {
  const sprite = layer.addChild(new PIXI.Sprite(textureOf(art)));
  sprite.anchor.set(0.5);
  sprite.position.set(x * INCH, y * INCH);
  sprite.scale.set((inches * INCH) / sprite.texture.width);
}

function label(layer: PIXI.Container, { x, y }: Point, words: string, fill: string): void {
  const style = { fill, fontSize: 26, fontFamily: "Signika, Inter, sans-serif" };
  layer.addChild(new PIXI.Text(words, style)).position.set(x * INCH + 14, y * INCH + 8);
}

function drawZone(layer: PIXI.Container, pen: PIXI.Graphics, mark: Mark): void {
  if (mark.kind === "room") box(pen, mark, "#4d7aa8", 0.12, 0);
  if (mark.kind === "room" && mark.room !== "plain") label(layer, mark, text(`boarding.room.${mark.room}`), "#9fb2c4");
  if (mark.kind !== "cover" && mark.kind !== "difficult" && mark.kind !== "dangerous") return;
  box(pen, mark, ZONES[mark.kind], 0.3);
  label(layer, mark, { cover: `${mark.save}+`, difficult: "≈", dangerous: "!" }[mark.kind], PALETTE.paper);
}

/** The picture shows the furniture, so a thin edge and a shield say that it is cover, and how good. */
function drawPaintedZone(layer: PIXI.Container, pen: PIXI.Graphics, deck: Deck, mark: Mark): void {
  if (mark.kind === "room" && (deck.plan?.rooms.some(({ id }) => id === mark.id) ?? true)) return;
  if (mark.kind !== "cover") return drawZone(layer, pen, mark);
  box(pen, mark, ZONES.cover, 0, 2);
  const corner = { x: mark.x + mark.width - 0.3, y: mark.y + mark.height - 0.3 };
  pin(layer, corner, { path: SHAPES.shield, colour: "#c5d6e6", numeral: `${mark.save}+` }, 0.75);
}

function drawStructure(layer: PIXI.Container, pen: PIXI.Graphics, deck: Deck, look: Look): void {
  for (const lamp of deck.lamps) {
    shape(pen, fieldOf(deck, lamp, radiusOfLamp(lamp.grade), stopsLight), "#ffe9a8", 0.05 + 0.03 * lamp.grade);
    pin(layer, lamp, { path: SHAPES.disc, colour: "#ffe9a8", numeral: `+${lamp.grade}` }, 0.6);
  }
  for (const mark of deck.marks) {
    if (look === "painted") drawPaintedZone(layer, pen, deck, mark);
    else drawZone(layer, pen, mark);
  }
  for (const heap of deck.rubble) shape(pen, fieldOf(deck, heap, heap.radius), ZONES.difficult, 0.28, 2);
  for (const wall of look === "bare" ? deck.walls : [])
    line(pen, wall, DOOR_COLOURS[wall.door], wall.door === "open" ? 3 : 10);
  for (const hole of deck.openings) line(pen, hole, hole.dangerous ? PALETTE.refused : PALETTE.course, 3);
}

function drawDefences(layer: PIXI.Container, pen: PIXI.Graphics, { deck, sensors, entries, route }: DeckView): void {
  const colour = SIDE_COLOURS.defender;
  for (const sensor of sensors) {
    const [own, numeral] = sensor.isTripped ? [PALETTE.refused, "!"] : ["#d79bff", String(sensor.number)];
    shape(pen, fieldOf(deck, sensor, SENSOR_RADIUS), own, 0.07, 2);
    pin(layer, sensor, { path: SHAPES.diamond, colour: own, numeral }, 1);
  }
  for (const entry of entries) pin(layer, entry, { path: SHAPES.below, colour, numeral: String(entry.number) }, 1);
  for (const a of route) {
    line(pen, { a, b: route[a.number % route.length] ?? a }, colour, 3, 0.4);
    pin(layer, a, { path: SHAPES.disc, colour, numeral: String(a.number) }, 0.6);
  }
}

/** The deck's structure goes on `floor`, which token vision hides, and what the mission tells on `layer`. */
export function drawDeck(layer: PIXI.Container, floor: PIXI.Container, view: DeckView, look: Look): void {
  const pen = layer.addChild(new PIXI.Graphics());
  drawStructure(floor, floor.addChild(new PIXI.Graphics()), view.deck, look);
  drawDefences(layer, pen, view);
  for (const zone of view.extraction) {
    box(pen, zone, SIDE_COLOURS.attacker, 0.08);
    label(layer, zone, text("boarding.mark.extraction"), SIDE_COLOURS.attacker);
  }
  for (const generator of view.generators) {
    const whole = { path: SHAPES.hexagon, colour: "#9be564", numeral: String(generator.number) };
    pin(layer, generator, generator.isWrecked ? { path: SHAPES.cross, colour: PALETTE.damage } : whole, 1.6);
  }
  if (view.artefact) pin(layer, view.artefact, { path: SHAPES.above, colour: "#ff8fb8", numeral: "?" }, 1.2);
}
