import { decimal, holdTool } from "../../canvas/boarding/overlay.ts";
import { order } from "../../documents/boarding/orders.ts";
import { readableView } from "../../documents/boarding/reading.ts";
import { FLAGS, frameOf, scaleSchema } from "../../documents/boarding/scene.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { updateDocument } from "../../documents/foundry/untyped.ts";
import { refusalText, text, warn } from "../../documents/text.ts";
import { lightPointsOf, markSchema, type Mark } from "../../rules/boarding/deck.ts";
import { distance, type Point } from "../../rules/boarding/geometry.ts";
import { deckProblems } from "../../rules/boarding/muster.ts";
import { POINT_MARKS, ROOMS, type MarkKind } from "../../rules/boarding/vocabulary.ts";
import { decimalIn, decimalText, fieldFor, isInput, labelOf, partField, valueOf, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { offer } from "./choices.ts";
import { say } from "./words.ts";

/** What a press on the map leaves there. */
type Stamp = Pick<Mark, "kind"> & Partial<Pick<Mark, "room" | "save">>;
type Brush = Stamp | { readonly grade: number };

const BRUSHES: Readonly<Record<string, readonly Brush[]>> = {
  lamps: [1, 2, 3, 0].map((grade) => ({ grade })),
  rooms: ROOMS.map((room) => ({ kind: "room", room })),
  ground: [
    ...[6, 5, 4, 3].map((save) => ({ kind: "cover", save }) as const),
    { kind: "difficult" },
    { kind: "dangerous" },
  ],
  mission: [...POINT_MARKS, "extraction" as const].map((kind) => ({ kind })),
};
const DEFENCES: readonly MarkKind[] = ["sensor", "entry", "waypoint"];
const LAMP_REACH = 1;

function nameOf(brush: Brush): string {
  if ("grade" in brush) return say(`lamp.${brush.grade}`);
  if (brush.kind === "room") return say(`room.${brush.room}`);
  return brush.kind === "cover" ? `${say("mark.cover")} ${brush.save}+` : say(`mark.${brush.kind}`);
}

function paint(brush: Brush, from: Point, to: Point): void {
  const view = readableView();
  if (!view) return;
  const id = foundry.utils.randomID();
  if ("grade" in brush) {
    const lamp = view.battle.deck.lamps.find((each) => distance(each, to) <= LAMP_REACH);
    if (!lamp && brush.grade === 0) return warn(say("tools.noLamp"));
    return void order(view.scene, { type: "setLamp", id: lamp?.id ?? id, at: lamp ?? to, grade: brush.grade });
  }
  const isPoint = POINT_MARKS.some((kind) => kind === brush.kind);
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (!isPoint && width * height === 0) return warn(say("tools.dragZone"));
  const place = isPoint ? from : { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
  void order(view.scene, { type: "mark", mark: markSchema.parse({ id, ...brush, ...place }) });
}

let held: Brush | undefined;

function hold(brush: Brush | undefined): void {
  held = brush;
  holdTool(brush && ((from, to) => paint(brush, from, to)));
}

/** The GM's tools for marking a scene as a deck. */
export class DeckTools extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-deck-tools",
    window: { title: "DEIMOS.boarding.tools.title" },
    position: { width: 320, left: 110, top: 60 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      hold(this: DeckTools, _event: PointerEvent, { dataset }: HTMLElement) {
        const brush = BRUSHES[dataset.group ?? ""]?.[Number(dataset.index)];
        hold(brush === held ? undefined : brush);
        void this.render();
      },
      paintTyped(this: DeckTools) {
        const typed = [...this.element.querySelectorAll("[data-part]")].filter(isInput).map(valueOf);
        const [x = 0, y = 0, width = 0, height = 0] = typed.map((each) => ("value" in each ? Number(each.value) : 0));
        const [problem] = typed.flatMap((each) => ("problem" in each ? each.problem : []));
        if (problem || !held) warn(problem ?? say("tools.hint"));
        else paint(held, { x, y }, "grade" in held ? { x, y } : { x: x + width, y: y + height });
      },
    },
  };

  static override PARTS = { body: { template: templatePath("boarding/tools") } };

  protected describe(): object {
    const view = readableView();
    if (!view) return { problems: [refusalText({ code: "boarding.noMission" })] };
    const { deck } = view.battle;
    const shown = deck.marks.filter(({ kind }) => sidesOf(view.scene).includes("defender") || !DEFENCES.includes(kind));
    return {
      groups: Object.entries(BRUSHES).map(([group, brushes]) => ({
        title: say(`tools.${group}`, { points: lightPointsOf(deck) }),
        brushes: brushes.map((brush, index) => ({ group, index, label: nameOf(brush), isHeld: brush === held })),
      })),
      typed: ["x", "y", "width", "height"].map((part) => partField(part, say(`tools.${part}`), 0)),
      scale: { ...fieldFor(say("tools.scale"), decimalText(frameOf(view.scene).unitsPerInch)), path: "scale" },
      marks: shown.map((mark) => {
        const name = `${nameOf(mark)} (${decimal(mark.x)}\u00a0· ${decimal(mark.y)})`;
        return offer(view, { type: "unmark", id: mark.id }, `× ${name}`, text("sheet.remove", { name }));
      }),
      problems: deckProblems(view.battle).map(refusalText),
    };
  }

  protected override async save(input: Input): Promise<void> {
    const scale = scaleSchema.safeParse(decimalIn(input.value)).data;
    if (!scale) warn(text("edit.invalid", { field: labelOf(input) }));
    else if (canvas.scene) await updateDocument(canvas.scene, { [`${FLAGS}.unitsPerInch`]: scale });
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    hold(undefined);
  }
}
