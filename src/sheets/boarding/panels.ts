import { badgeOf } from "../../canvas/boarding/markers.ts";
import { holdTool } from "../../canvas/boarding/overlay.ts";
import { addressOf, freeHand, order } from "../../documents/boarding/orders.ts";
import { readableMission, viewedMission, type SceneBattle } from "../../documents/boarding/reading.ts";
import { FLAGS, frameOf, prepareScene, scaleSchema } from "../../documents/boarding/scene.ts";
import { updateDocument } from "../../documents/foundry/untyped.ts";
import { confirm } from "../../documents/orders.ts";
import { announceChange } from "../../documents/refresh.ts";
import { Refused } from "../../documents/refusals.ts";
import { issueText } from "../../documents/stored-documents.ts";
import { refusalText, text, warn, written } from "../../documents/text.ts";
import { actorAt, thisViewer } from "../../documents/viewer.ts";
import { boardView, type Setting } from "../../presentation/boarding/board.ts";
import { BRUSHES, strokeOf, toolsView, type Brush } from "../../presentation/boarding/map.ts";
import { viewOf } from "../../presentation/boarding/view.ts";
import { isPhrase } from "../../presentation/core/language.ts";
import type { Point } from "../../rules/boarding/geometry.ts";
import { termsSchema } from "../../rules/boarding/mission.ts";
import { ARCHIVE_ACTIONS, offerOfMission } from "../autopilot/archive-offer.ts";
import { FIGHTER_ACTIONS, fightersView, saveDuty } from "../crew/fighters.ts";
import { presented } from "../forms/controls.ts";
import { decimalIn, decimalText, fieldFor, isInput, labelOf, partField, valueOf } from "../forms/fields.ts";
import type { Field, Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";

function fieldOf({ key, label, value, options }: Setting, prefix = ""): Field {
  const choices = options?.map((option) => ({ ...option, label: written(option.label) }));
  return { ...fieldFor(written(label), value, choices), path: prefix + key };
}

/** The presentation's board, with the markers' pictures and the form fields. */
function boardOf({ scene, battle }: SceneBattle): object {
  const board = boardView(viewOf(battle, thisViewer()));
  const forces = board.forces.map((force) => ({
    ...force,
    squads: force.squads.map(({ id, name, markers, duties }) => ({
      name,
      markers: markers.map(badgeOf),
      duties: duties.map((duty) => ({ ...fieldOf(duty, "system.duties."), document: actorAt(id)?.uuid })),
    })),
  }));
  const terms = board.terms.map((term) => fieldOf(term));
  const isSetup = battle.mission.stage === "setup";
  const fighters = fightersView(scene);
  return presented({ ...board, forces, fighters, terms, isSetup, isFreeHand: freeHand.isOn }, addressOf(scene));
}

/** The mission from its terms to its verdict. Each user sees the forces of their own side. */
export class MissionBoard extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-mission",
    window: { title: "DEIMOS.boarding.board.title" },
    position: { width: 340 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      ...FIGHTER_ACTIONS,
      ...ARCHIVE_ACTIONS,
      prepare: () => canvas.scene && prepareScene(canvas.scene),
      freeHand() {
        freeHand.isOn = !freeHand.isOn;
        announceChange();
      },
      async reset() {
        const { scene } = canvas;
        if (scene && (await confirm(text("boarding.board.reset"), text("boarding.board.resetQuestion"))))
          await order(scene, { type: "reset" });
      },
    },
  };

  override readonly home = "sidebar";

  static override PARTS = { body: { template: templatePath("boarding/board") } };

  protected describe(): object {
    const viewed = viewedMission();
    if (viewed && !(viewed instanceof Refused)) return { ...boardOf(viewed), toPutAway: offerOfMission(viewed.scene) };
    return {
      problem: refusalText(viewed?.refusal ?? { code: "boarding.noMission" }),
      mayPrepare: game.user.isGM && !viewed && !!canvas.scene,
    };
  }

  protected override async save(input: Input): Promise<void> {
    const [{ field, document }, viewed, typed] = [input.dataset, readableMission(), valueOf(input)];
    if (document && viewed) return saveDuty(input, viewed.scene);
    if ("problem" in typed) return warn(typed.problem);
    if (!viewed || !field) return;
    const terms = termsSchema.safeParse({ ...viewed.battle.mission, [field]: typed.value });
    const [issue] = terms.error?.issues ?? [];
    if (issue) warn(issueText(issue, labelOf(input)));
    else if (terms.data) await order(viewed.scene, { type: "setTerms", terms: terms.data });
  }
}

function paint(brush: Brush, from: Point, to: Point): void {
  const viewed = readableMission();
  if (!viewed) return;
  const stroke = strokeOf(viewed.battle.deck, brush, from, to, foundry.utils.randomID());
  if (isPhrase(stroke)) warn(stroke);
  else void order(viewed.scene, stroke);
}

let selected: Brush | undefined;

function select(brush: Brush | undefined): void {
  selected = brush;
  holdTool(brush && ((from, to) => paint(brush, from, to)));
}

/** The GM's tools for marking a scene as a deck. */
export class DeckTools extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-deck-tools",
    window: { title: "DEIMOS.boarding.tools.title" },
    position: { width: 320 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      selectBrush(this: DeckTools, _event: PointerEvent, { dataset }: HTMLElement) {
        const brush = BRUSHES[Number(dataset.index)];
        select(brush === selected ? undefined : brush);
        void this.render();
      },
      paintTyped(this: DeckTools) {
        const typed = [...this.element.querySelectorAll("[data-part]")].filter(isInput).map(valueOf);
        const [x = 0, y = 0, width = 0, height = 0] = typed.map((each) => ("value" in each ? Number(each.value) : 0));
        const [problem] = typed.flatMap((each) => ("problem" in each ? each.problem : []));
        if (problem || !selected) warn(problem ?? text("boarding.tools.hint"));
        else paint(selected, { x, y }, "grade" in selected ? { x, y } : { x: x + width, y: y + height });
      },
    },
  };

  static override PARTS = { body: { template: templatePath("boarding/tools") } };

  protected describe(): object {
    const viewed = readableMission();
    if (!viewed) return { problems: [refusalText({ code: "boarding.noMission" })] };
    const scale = fieldFor(text("boarding.tools.scale"), decimalText(frameOf(viewed.scene).unitsPerInch));
    return {
      ...presented(toolsView(viewOf(viewed.battle, thisViewer()), selected), addressOf(viewed.scene)),
      typed: (["x", "y", "width", "height"] as const).map((part) => partField(part, text(`boarding.tools.${part}`), 0)),
      scale: { ...scale, path: "scale" },
    };
  }

  protected override async save(input: Input): Promise<void> {
    const scale = scaleSchema.safeParse(decimalIn(input.value)).data;
    if (!scale) warn(text("edit.invalid", { field: labelOf(input) }));
    else if (canvas.scene) await updateDocument(canvas.scene, { [`${FLAGS}.unitsPerInch`]: scale });
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    select(undefined);
  }
}
