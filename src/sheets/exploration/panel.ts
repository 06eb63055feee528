import { deckOf } from "../../documents/boarding/scene.ts";
import { bringParty, GAME, order, setExploring } from "../../documents/exploration/orders.ts";
import { readExpedition } from "../../documents/exploration/reading.ts";
import { isExplored } from "../../documents/exploration/scene.ts";
import { loadTables } from "../../documents/exploration/tables.ts";
import { Refused } from "../../documents/refusals.ts";
import { text, warn } from "../../documents/text.ts";
import { actorAt, thisViewer } from "../../documents/viewer.ts";
import { boardView } from "../../presentation/exploration/board.ts";
import { range } from "../../rules/core/numbers.ts";
import { MOST_HARM } from "../../rules/crew/vocabulary.ts";
import { commandSchema } from "../../rules/exploration/commands.ts";
import { MOST_FOUND, MOST_NAME, MOST_SEGMENTS, MOST_TEXT } from "../../rules/exploration/schema.ts";
import type { Contents, FeatureKind } from "../../rules/exploration/schema.ts";
import { commandOf, isRepeat, presented } from "../forms/controls.ts";
import { fieldFor, labelOf, valueOf, type Field, type Input } from "../forms/fields.ts";
import { showTokensBeside } from "../forms/placing.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { follow, followedOn } from "./followed.ts";

/** What the GM is told of a value that is refused. */
const LIMITS: Readonly<Record<string, number>> = { name: MOST_NAME, text: MOST_TEXT, count: MOST_FOUND };

function fieldsOf(room: string, kind: FeatureKind, stored: Contents[FeatureKind]): Field[] {
  const upTo = (most: number) => range(1, most).map((value) => ({ value: String(value), label: String(value) }));
  const field = (key: "name" | "count" | "harm" | "segments", value: unknown, most?: number): Field => ({
    ...fieldFor(text(`exploration.field.${key}`), value, most ? upTo(most) : undefined),
    path: `${kind}.${key}`,
    document: room,
  });
  return [
    ...(kind === "description" ? [] : [field("name", stored.name)]),
    ...("count" in stored ? [field("count", stored.count)] : []),
    ...("harm" in stored
      ? [field("harm", stored.harm, MOST_HARM), field("segments", stored.segments, MOST_SEGMENTS)]
      : []),
  ];
}

/** An action of the window, on the scene in view. */
function onScene(act: (scene: Scene.Implementation, button: HTMLElement) => unknown) {
  return async (event: MouseEvent, button: HTMLElement) => {
    if (canvas.scene && !isRepeat(event)) await act(canvas.scene, button);
  };
}

/** The GM's side of exploring: what each room holds, and the deck's own moves. */
class ExplorePanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-explore",
    window: { title: "DEIMOS.exploration.title", resizable: true },
    position: { width: 380 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      press: onScene((scene, button) => order(scene, commandSchema.parse(commandOf(button)))),
      begin: onScene((scene) => setExploring(scene, true)),
      stop: onScene((scene) => setExploring(scene, false)),
      bringParty: onScene(bringParty),
      pickRoom: onScene((scene, { dataset: { room = "" } }) => follow(scene, room)),
    },
  };

  static override PARTS = { body: { template: templatePath("exploration/panel") } };

  override readonly home = "sidebar";

  protected override async _onFirstRender(...args: Parameters<Panel["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    if (canvas.scene && isExplored(canvas.scene)) void showTokensBeside(this);
  }

  protected describe(): object {
    const { scene } = canvas;
    if (!scene || !deckOf(scene).plan) throw new Refused({ code: "exploration.noPlan" });
    if (!isExplored(scene)) return { canBegin: true };
    const view = boardView(readExpedition(scene), thisViewer(), followedOn(scene), (id) => actorAt(id)?.name ?? "");
    const { room } = view;
    const features = room?.features.map((each) => ({ ...each, fields: fieldsOf(room.id, each.feature, each.stored) }));
    return presented({ ...view, features }, { game: GAME });
  }

  protected override async save(input: Input): Promise<void> {
    const { document: room, field = "" } = input.dataset;
    const [[feature, key = ""], typed] = [field.split("."), valueOf(input)];
    if ("problem" in typed) return warn(typed.problem);
    const edit = { [key]: input.tagName === "SELECT" ? Number(typed.value) : typed.value };
    const command = commandSchema.safeParse({ type: "write", room, feature, edit }).data;
    const limit = { field: labelOf(input), most: LIMITS[key] ?? 0 };
    if (!command) warn(text(key === "count" ? "exploration.badCount" : "exploration.tooLong", limit));
    else if (canvas.scene) await order(canvas.scene, command);
  }
}

export async function createPanel(): Promise<Panel> {
  await loadTables();
  return new ExplorePanel();
}
