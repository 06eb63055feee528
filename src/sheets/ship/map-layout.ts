import { STRIP } from "../../canvas/marker-art.ts";
import { shipRefAt } from "../../documents/ship/ship-refs.ts";
import { shareHidden } from "../../presentation/core/placement.ts";
import * as places from "../../presentation/ship/control-places.ts";
import { centreOf, type Box } from "../../rules/core/geometry.ts";
import { boxOf, interfaceBoxes } from "../forms/screen.ts";

// Measures the tokens and the map's controls, and moves each control to its place.

const stances = new WeakMap<HTMLElement, places.Stance>();

/** Where it is drawn at this moment, so that its controls glide with it. */
function boxOfToken({ center, w, h }: Token.Implementation): Box {
  const zoom = canvas.stage?.scale.x ?? 1;
  return places.centredOn(canvas.clientCoordinatesFromCanvas(center), { width: w * zoom, height: h * zoom });
}

/** The signs of a ship's passing states stand outside its token, where a handle would cover them. */
function signsOf(token: Token.Implementation): Box[] {
  const sprites = token.getChildByName<PIXI.Container>("deimos-markers")?.children ?? [];
  return sprites.filter(({ name }) => STRIP.some((spot) => spot === name)).map((sprite) => sprite.getBounds());
}

function tokenAt(id = "") {
  return shipRefAt(id)?.token?.object;
}

/** The controls of one class. Each names its ship in `data-ship`. */
function measure(root: HTMLElement, kind: string) {
  return [...root.querySelectorAll<HTMLElement>(`.${kind}`)].flatMap((element) => {
    const token = tokenAt(element.dataset.ship);
    if (!token) return [];
    const size = { width: element.offsetWidth, height: element.offsetHeight };
    return { element, size, token: boxOfToken(token), isHovered: token.hover, facing: Number(element.dataset.facing) };
  });
}

/** The small controls choose first, so that they stay by their token. */
export function layOutControls(root: HTMLElement, ownShip: string): void {
  const ownToken = tokenAt(ownShip);
  if (!canvas.ready || !ownToken) return;
  // Measuring everything before moving anything makes the browser lay the page out once.
  const [turns, climbs] = [measure(root, "turn"), measure(root, "climbs")];
  const [odds, steps] = [measure(root, "odds"), measure(root, "steps")];
  const [covering, caption] = [interfaceBoxes(), [...document.querySelectorAll("#deimos-caption")].map(boxOf)];
  const screen = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const tokens = (canvas.tokens?.placeables ?? []).filter(({ visible }) => visible);
  const taken = [...tokens.map(boxOfToken), ...signsOf(ownToken)].filter((box) => shareHidden(box, screen) > 0);

  function put({ style }: HTMLElement, place: Box): void {
    style.translate = `${Math.round(place.x)}px ${Math.round(place.y)}px`;
    if (shareHidden(place, screen) > 0) taken.push(place);
  }

  for (const { element, token, size, facing } of turns) put(element, places.placeHandle(token, size, facing, taken));
  for (const { element, token, size, facing } of climbs) put(element, places.placeClimbs(token, size, facing, taken));
  for (const { element, token, size, isHovered } of odds) {
    const place = places.placeOdds(token, size, [...caption, ...taken]);
    element.classList.toggle("crowded", !place);
    element.classList.toggle("hovered", isHovered);
    put(element, place ?? places.centredOn(centreOf(token), size));
  }
  for (const { element, token, size } of steps) {
    const around = { own: boxOfToken(ownToken), screen, taken: [...taken, ...covering], last: stances.get(element) };
    const { place, stance } = places.placeSteps(token, size, around);
    stances.set(element, stance);
    put(element, place);
  }
}
