// A ship's arcs and reach, drawn in the panel. On the map itself, MapTool's auras are round where our ranges are square,
// its drawings are seen by all, and its overlays are not told when the view moves.
import { joined, type Text } from "../../../presentation/core/text.ts";
import { arcsOf } from "../../../presentation/ship/arcs.ts";
import { flightTo, isPlotted, squaresInReach } from "../../../presentation/ship/course.ts";
import type { ShipView } from "../../../presentation/ship/stations.ts";
import { boundsOf } from "../../../rules/battlefields/boxes.ts";
import type { Box } from "../../../rules/core/geometry.ts";
import { clamp } from "../../../rules/core/numbers.ts";
import type { ReachableSquare } from "../../../rules/ship/flight-plan.ts";
import { centreOf, DEGREES_PER_FACING, type Placement, type Point } from "../../../rules/ship/geometry.ts";
import { areasOn } from "../../../rules/ship/terrain.ts";
import { picks } from "../actions.ts";
import { escaped, linkTo, paragraph, row } from "../html.ts";
import { sayInKit } from "../text.ts";

/** In squares from the ship. Past it, a square would be too small to click. */
const FURTHEST = 20;
const LEAST_SIDE = 12;

const rounded = (value: number) => Math.round(100 * value) / 100;

/** The square part of the map that holds the ship and some points, with a margin. */
function frameAround(ship: Placement, points: readonly Point[]): Box {
  const near = (value: number, from: number) => Math.floor(clamp(value, from - FURTHEST, from + FURTHEST));
  const squares = points.map(({ x, y }) => ({ x: near(x, ship.x), y: near(y, ship.y), width: 1, height: 1 }));
  const { x, y, width, height } = boundsOf([ship, ...squares]);
  const side = Math.max(LEAST_SIDE, width + 2, height + 2);
  return { x: x - Math.floor((side - width) / 2), y: y - Math.floor((side - height) / 2), width: side, height: side };
}

/** Draws in squares from the frame's corner. */
function penFor(frame: Box) {
  const at = ({ x, y }: Point) => `${rounded(x - frame.x)},${rounded(y - frame.y)}`;
  const share = (squares: number) => `${rounded((100 * squares) / frame.width)}%`;
  return {
    box: (look: string, box: Box) =>
      `<path class="${look}" d="M${at(box)}h${box.width}v${box.height}h-${box.width}z"/>`,
    outline: (look: string, colour: string, points: readonly Point[]) =>
      `<polygon class="${look}" stroke="${colour}" fill="${colour}" points="${points.map(at).join(" ")}"/>`,
    ship(look: string, placement: Placement) {
      const place = `translate(${at(centreOf(placement))}) rotate(${DEGREES_PER_FACING * placement.facing}) scale(${placement.width})`;
      return `<path class="${look}" transform="${place}" d="M0,-.55L.4,.45L0,.2L-.4,.45z"/>`;
    },
    /** As CSS, for a link that lies over the drawing. */
    place: ({ x, y }: Point) =>
      `left:${share(x - frame.x)};top:${share(y - frame.y)};width:${share(1)};height:${share(1)}`,
    holds: ({ x, y }: Point) => [x - frame.x, y - frame.y].every((along) => along >= 0 && along < frame.width),
  };
}

type Pen = ReturnType<typeof penFor>;

/** A large ship's square is its top-left one, but people read where its middle will be. */
const middleOf = ({ width, height }: Placement, { x, y }: Point) => ({
  x: x + (width - 1) / 2,
  y: y + (height - 1) / 2,
});

/** A square in reach, which is a link for whoever holds the helm. */
function reachMark(view: ShipView, pen: Pen, { x, y, actions, isHazardous }: ReachableSquare): string {
  const [command, middle] = [flightTo(view, { x, y }), middleOf(view.ship.placement, { x, y })];
  if (!pen.holds(middle)) return "";
  const name = escaped(sayInKit("chart.flyTo", { actions }));
  const link = command
    ? ` aria-label="${name}" title="${name}" href="${escaped(linkTo({ do: "ship", command }))}"`
    : "";
  const look = `reach actions${actions}${isHazardous ? " hazard" : ""}`;
  return `<a class="${look}" style="${pen.place(middle)}"${link}></a>`;
}

function picture(view: ShipView): string[] {
  const { battle, ship, target, viewer } = view;
  const [{ placement }, aimed] = [ship, "placement" in target ? target : undefined];
  const [arcs, reach] = [arcsOf(placement, ship.weapons), squaresInReach(view)];
  const frame = frameAround(placement, [...arcs.flatMap(({ near }) => near), ...reach, aimed?.placement ?? placement]);
  const [pen, side] = [penFor(frame), frame.width];
  const terrain = areasOn(battle.space).filter(
    ({ bottom, top }) => bottom <= placement.altitude && placement.altitude <= top,
  );
  const mines = battle.space.mines?.filter(({ altitude }) => altitude === placement.altitude) ?? [];
  const others = battle.space.obstacles.filter(({ id }) => id === undefined || (id !== ship.id && viewer.sees(id)));
  const shapes = [
    `<path class="grid" d="${Array.from({ length: side }, (_, line) => `M${line},0v${side}M0,${line}h${side}`).join("")}"/>`,
    pen.box("edges", { x: 0, y: 0, width: battle.space.width, height: battle.space.height }),
    ...terrain.map((area) => pen.box(`terrain ${area.kind}`, area)),
    ...mines.map(({ x, y }) => pen.box("mine", { x: x + 0.25, y: y + 0.25, width: 0.5, height: 0.5 })),
    ...arcs.flatMap(({ colour, near, far }) => [pen.outline("far", colour, far), pen.outline("near", colour, near)]),
    ...others.map((other) => pen.ship(other.id === aimed?.id ? "target" : "other", other)),
    pen.ship("own", placement),
  ];
  const swatch = (colour: string, name: Text) => `<span style="color:${colour}">&#9632; ${escaped(name)}</span>`;
  const marks = reach.map((square) => reachMark(view, pen, square));
  return [
    `<div class="chart"><svg viewBox="0 0 ${side} ${side}">${shapes.join("")}</svg>${marks.join("")}</div>`,
    `<p>${arcs.map(({ id, colour }) => swatch(colour, view.nameOf(id))).join(" ")}</p>`,
    paragraph(
      joined([sayInKit("chart.legend"), reach.length > 0 && flightTo(view, placement) && sayInKit("chart.click")]),
    ),
  ];
}

/** Only those who know the ship from within are shown it. */
export function chart(view: ShipView): string[] {
  if (!isPlotted(view)) return [];
  const toggle = row(undefined, [
    { label: sayInKit("chart.title"), action: { do: "chart" }, pressed: picks.showsChart },
  ]);
  return [toggle, ...(picks.showsChart ? picture(view) : [])];
}
