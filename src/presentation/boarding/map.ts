import { onDeck, squadIn } from "../../rules/boarding/battle.ts";
import type { Command } from "../../rules/boarding/commands.ts";
import { courseOf } from "../../rules/boarding/course.ts";
import { lightPointsOf, markSchema, marksOf, type Deck, type Mark } from "../../rules/boarding/deck.ts";
import { zonesOf } from "../../rules/boarding/deployment.ts";
import { distance, type Point } from "../../rules/boarding/geometry.ts";
import { allowanceOf } from "../../rules/boarding/movement.ts";
import { deckProblems } from "../../rules/boarding/problems.ts";
import { reachOf } from "../../rules/boarding/reach.ts";
import { knownTo } from "../../rules/boarding/secrecy.ts";
import { artefactAt, radiusOf } from "../../rules/boarding/terrain.ts";
import { POINT_MARKS, ROOMS, type MarkKind } from "../../rules/boarding/vocabulary.ts";
import { tenths } from "../../rules/core/numbers.ts";
import { joined, reasonOf, say, type Phrase, type Text } from "../core/text.ts";
import { markersOf } from "./markers.ts";
import { exposureText } from "./orders.ts";
import type { View } from "./view.ts";

/** The deck as the viewer knows it, with the marks that count in this mission. Marks are numbered from 1. */
export function deckView({ battle, sides }: Pick<View, "battle" | "sides">) {
  const { deck, mission } = battle;
  const { stage, type, objective } = mission;
  const marks = (kind: MarkKind, isShown: boolean) =>
    (isShown ? marksOf(deck, kind) : []).map((mark, index) => ({ ...mark, number: index + 1 }));
  const hasDefences = sides.includes("defender") && (stage === "setup" || type !== "boarding");
  const artefact = stage === "setup" ? marksOf(deck, "artefact")[0] : artefactAt(battle);
  const isAmong = (ids: readonly string[], { id }: Mark) => ids.includes(id);
  return {
    deck: { ...deck, lamps: mission.lighting ? deck.lamps : [] },
    sensors: marks("sensor", hasDefences).map((mark) => ({ ...mark, isTripped: isAmong(mission.signals, mark) })),
    entries: marks("entry", hasDefences),
    route: marks("waypoint", hasDefences && type === "infiltration"),
    extraction: marks("extraction", type === "raid"),
    generators: marks("generator", objective === "sabotage").map((mark) => ({
      ...mark,
      isWrecked: isAmong(mission.wrecked, mark),
    })),
    artefact: objective === "recovery" ? artefact : undefined,
  };
}
export type DeckView = ReturnType<typeof deckView>;
export type Figure = ReturnType<typeof squadsView>[number];

/** The ground that each known squad covers, and where a selected one may deploy. */
export function squadsView({ battle, viewer }: View, selected: readonly string[]) {
  const { stage } = battle.mission;
  const squads = stage === "setup" ? [] : onDeck(battle).filter(({ id }) => viewer.sees(id));
  return squads.map((squad) => {
    const { id, side, at } = squad;
    const zones = selected.includes(id) && stage === "deployment" ? zonesOf(battle, squad) : [];
    return { id, side, at, radius: radiusOf(squad), zones };
  });
}

/** Where the viewer's selected squads can move, as far as each one's side knows. */
export function reachView({ battle, viewer, sides }: View, selected: readonly string[]) {
  const squads = battle.mission.stage === "play" ? onDeck(battle) : [];
  const fans = squads
    .filter(({ id, side }) => selected.includes(id) && sides.includes(side))
    .map((squad) => {
      const known = knownTo(battle, squad.side);
      return reachOf({ ...known, squads: known.squads.filter(({ id }) => viewer.sees(id)) }, squad);
    });
  return {
    /** The outlines of the ground that one straight drag reaches, and of all the ground in reach. */
    straight: fans.flatMap((each) => each.slice(0, 1)).map(({ rim }) => rim),
    all: fans.flat().map(({ rim }) => rim),
  };
}

/** What a drag along a path would come to, and how exposed its end would leave a hidden squad. */
export function dragView({ battle, offer }: View, id: string, path: readonly Point[]) {
  const squad = squadIn(battle, id);
  const [choice] = offer({ type: "move", squad: id, path }, "");
  if (!squad || !choice || battle.mission.stage !== "play") return undefined;
  if (choice.refusal) return { strides: [], caption: reasonOf(choice.refusal), isRefused: true };
  const left = allowanceOf(battle, squad);
  const course = courseOf(knownTo(battle, squad.side), squad, path, left);
  const words = [
    say("boarding.drag.length", { length: tenths(course.length), left: tenths(left) }),
    course.stop && say(`boarding.obstacle.${course.stop}`),
    course.difficultFrom !== undefined && say("boarding.mark.difficult"),
    course.isDangerous && say("boarding.mark.dangerous"),
    exposureText(battle, { ...squad, at: course.end })[0],
  ];
  return { strides: course.strides, caption: joined(words, " · "), isRefused: false };
}

/** The markers for a squad's row in the tracker. A squad that the viewer has not found has no row. */
export function rowView({ battle }: View, id: string) {
  const squad = squadIn(battle, id);
  return squad && { markers: markersOf(squad) };
}

/** What a press on the map leaves there: a mark, or a lamp. A grade of 0 removes a lamp. */
export type Brush = (Pick<Mark, "kind"> & Partial<Pick<Mark, "room" | "save">>) | { readonly grade: 0 | 1 | 2 | 3 };

const GROUPS = [
  { group: "lamps", brushes: ([1, 2, 3, 0] as const).map((grade) => ({ grade })) },
  { group: "rooms", brushes: ROOMS.map((room) => ({ kind: "room", room }) as const) },
  {
    group: "ground",
    brushes: [
      ...[6, 5, 4, 3].map((save) => ({ kind: "cover", save }) as const),
      { kind: "difficult" },
      { kind: "dangerous" },
    ],
  },
  { group: "mission", brushes: [...POINT_MARKS, "extraction" as const].map((kind) => ({ kind })) },
] as const;

export const BRUSHES = GROUPS.flatMap(({ brushes }): readonly Brush[] => brushes);

const LAMP_REACH = 1;

function nameOf(brush: Brush): Text {
  if ("grade" in brush) return say(`boarding.lamp.${brush.grade}`);
  if (brush.kind === "room") return say(`boarding.room.${brush.room ?? "plain"}`);
  return joined([say(`boarding.mark.${brush.kind}`), brush.kind === "cover" && `${brush.save}+`]);
}

/** The command that a click or a drag stands for, or why there is none. `id` is for what it makes. */
export function strokeOf(deck: Deck, brush: Brush, from: Point, to: Point, id: string): Command | Phrase {
  if ("grade" in brush) {
    const lamp = deck.lamps.find((each) => distance(each, to) <= LAMP_REACH);
    if (!lamp && brush.grade === 0) return say("boarding.tools.noLamp");
    return { type: "setLamp", id: lamp?.id ?? id, at: lamp ?? to, grade: brush.grade };
  }
  const isPoint = POINT_MARKS.some((kind) => kind === brush.kind);
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (!isPoint && width * height === 0) return say("boarding.tools.dragZone");
  const place = isPoint ? from : { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
  return { type: "mark", mark: markSchema.parse({ id, ...brush, ...place }) };
}

/** The GM's brushes, each with its index in `BRUSHES`, and the marks that can be removed. */
export function toolsView({ battle, offer }: View, selected: Brush | undefined) {
  return {
    groups: GROUPS.map(({ group, brushes }) => ({
      title: say(`boarding.tools.${group}`, { points: lightPointsOf(battle.deck.lamps) }),
      brushes: brushes.map((brush: Brush) => ({
        index: BRUSHES.indexOf(brush),
        label: nameOf(brush),
        isSelected: brush === selected,
      })),
    })),
    marks: battle.deck.marks.flatMap((mark) => {
      const name = joined([nameOf(mark), " (", tenths(mark.x), "\u00a0· ", tenths(mark.y), ")"], "");
      return offer({ type: "unmark", id: mark.id }, joined(["×", name]), say("sheet.remove", { name }));
    }),
    problems: deckProblems(battle).map(reasonOf),
  };
}
