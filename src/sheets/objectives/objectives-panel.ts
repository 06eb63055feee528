import { cancelPicking, pickZone } from "../../canvas/objectives/zone-picker.ts";
import { confirm } from "../../documents/orders.ts";
import { Refused } from "../../documents/refusals.ts";
import { selectedShips } from "../../documents/ship/controls.ts";
import { requireSquareGrid } from "../../documents/ship/grid.ts";
import { reopenFight, saveObjectives } from "../../documents/ship/objectives-saving.ts";
import { objectivesViewOf, type SceneView } from "../../documents/ship/objectives-view.ts";
import { storedObjectivesOf } from "../../documents/ship/objectives.ts";
import { enlistReinforcements } from "../../documents/ship/turn-order.ts";
import { issueText } from "../../documents/stored-documents.ts";
import { refusalText, text, warn, written } from "../../documents/text.ts";
import { candidatesFor, editorOf, type Setting } from "../../presentation/objectives/editor.ts";
import * as edits from "../../presentation/objectives/edits.ts";
import { NO_OBJECTIVES, say, shipsNamed } from "../../presentation/objectives/view.ts";
import type { Objectives } from "../../rules/ship/battlefield.ts";
import { resultOf } from "../../rules/ship/objectives.ts";
import { isRepeat, presented } from "../forms/controls.ts";
import { fieldFor, labelOf, valueOf, type Field, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";

function fieldOf({ path, label, value, options }: Setting): Field {
  const choices = options?.map((option) => ({ ...option, label: written(option.label) }));
  return { ...fieldFor(written(label), value, choices), path: path.join("/") };
}

function partNamed(name = ""): edits.Part {
  return /^\d+$/.test(name) ? Number(name) : name;
}

const selectedIds = () => selectedShips().map(({ id }) => id);

let lastEdit: Promise<void> = Promise.resolve();

/** Edits wait their turn, since each writes the whole flag: a tick must not undo the name typed just before it. */
function edit(
  draftOf: (objectives: Objectives, view: SceneView) => object,
  field = text("objectives.title"),
): Promise<void> {
  const { scene } = canvas;
  async function save(): Promise<void> {
    if (!scene) return;
    const view = objectivesViewOf(scene);
    const { objectives = NO_OBJECTIVES, space } = view.battle;
    const outcome = edits.checked(draftOf(objectives, view), objectives, space);
    if ("objectives" in outcome) await saveObjectives(scene, outcome.objectives);
    else warn("issue" in outcome ? issueText(outcome.issue, field) : outcome.problem);
  }
  return (lastEdit = lastEdit.then(save).catch(reportError));
}

async function useSelection(_event: PointerEvent, { dataset }: HTMLElement): Promise<void> {
  const [part, selected] = [partNamed(dataset.of), selectedIds()];
  const candidates = canvas.scene ? candidatesFor(objectivesViewOf(canvas.scene), part) : [];
  const ships = candidates.map(({ id }) => id).filter((id) => selected.includes(id));
  if (ships.length === 0) warn(say("noSelection"));
  else await edit((objectives) => edits.withShips(objectives, part, ships));
}

async function addWave(event: PointerEvent): Promise<void> {
  if (isRepeat(event)) return;
  await edit((objectives, view) => {
    const { fight, space } = view.battle;
    return edits.withNewWave(objectives, shipsNamed(view, selectedIds()), fight?.round ?? 0, space);
  });
}

async function removeWave(event: PointerEvent, { dataset }: HTMLElement): Promise<void> {
  if (!isRepeat(event)) await edit((objectives) => edits.withoutWave(objectives, Number(dataset.of)));
}

async function enlist(event: PointerEvent): Promise<void> {
  const combat = canvas.scene && objectivesViewOf(canvas.scene).combat;
  if (!combat || isRepeat(event)) return;
  await enlistReinforcements(combat);
  await combat.rollAll();
}

async function reopen(): Promise<void> {
  const { scene } = canvas;
  if (!scene) return;
  if (resultOf(objectivesViewOf(scene).battle)) warn(say("problem.stillDecided"));
  else await reopenFight(scene);
}

async function clear(): Promise<void> {
  if (await confirm(text("objectives.clear"), text("objectives.clearQuestion"))) await edit(() => NO_OBJECTIVES);
}

/** The GM's window for the viewed scene's objectives, reinforcements and last round. */
export class ObjectivesPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-objectives",
    window: { title: "DEIMOS.objectives.title" },
    position: { width: 360 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      useSelection,
      addWave,
      removeWave,
      enlist,
      reopen,
      clear,
      drawZone: this.#drawZone,
    },
  };

  static override PARTS = { body: { template: templatePath("objectives/panel") } };

  override readonly home = "sidebar";

  /** The part whose zone the next drag on the map gives. */
  #drawing: edits.Part | undefined;

  static async #drawZone(this: ObjectivesPanel, _event: PointerEvent, { dataset }: HTMLElement): Promise<void> {
    const part = partNamed(dataset.of);
    if (!canvas.scene || part === this.#drawing) return cancelPicking();
    const picking = pickZone(canvas.scene);
    this.#drawing = part;
    void this.render();
    const box = await picking;
    if (this.#drawing === part) this.#drawing = undefined;
    if (box) await edit((objectives) => edits.withZone(objectives, part, box));
    if (this.rendered) void this.render();
  }

  protected describe(): object {
    const { scene } = canvas;
    if (!scene) throw new Refused("notOnScene");
    requireSquareGrid(scene);
    const stored = storedObjectivesOf(scene);
    if (stored instanceof Refused) return { problem: refusalText(stored.refusal), hasObjectives: true };
    const { sides, waves, lastRound, ...rest } = editorOf(objectivesViewOf(scene));
    const parts = [...sides, ...waves].map(({ settings, goal, ticks, zone, ...part }) => ({
      ...part,
      isWave: typeof part.part === "number",
      isDrawing: part.part === this.#drawing,
      settings: settings.map(fieldOf),
      goal: goal.map(fieldOf),
      ticks: ticks.map(fieldOf),
      zone: zone.map(fieldOf),
    }));
    return presented({ ...rest, parts, lastRound: fieldOf(lastRound) });
  }

  protected override async save(input: Input): Promise<void> {
    const typed = valueOf(input);
    if ("problem" in typed) return warn(typed.problem);
    const [name, field = "", ship] = input.dataset.field?.split("/") ?? [];
    const part = partNamed(name);
    await edit(
      (objectives, { battle }) =>
        ship
          ? edits.withShip(objectives, part, ship, typed.value === true)
          : edits.withField(objectives, part, field, typed.value, battle.space),
      labelOf(input),
    );
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    cancelPicking();
  }
}
