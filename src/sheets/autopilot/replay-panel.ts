import { recordLatestFight } from "../../documents/autopilot/recording.ts";
import type { Card } from "../../documents/referee/cards.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { listOf, refusalText, text, warn } from "../../documents/text.ts";
import { replayOf, type Replay } from "../../rules/autopilot/replay.ts";
import { clamp } from "../../rules/core/numbers.ts";
import type { Event } from "../../rules/ship/events.ts";
import type { Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { isShipEvent } from "../ship/narrator.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";
import { linesOf, replayView } from "./replay-view.ts";

let shown: { readonly replay: Replay; readonly note?: string | undefined; step: number } | Refused | undefined;

function checked(given: unknown): Replay {
  const replay = replayOf(given);
  if ("code" in replay) throw new Refused(replay);
  for (const [step, frame] of replay.frames.entries()) {
    try {
      linesOf(replay.recording, frame);
    } catch {
      // The rules need only a part of each event, so a damaged one may show only when it is told.
      throw new Refused({ code: "replayStep", params: { step } });
    }
  }
  return replay;
}

/** Opens a recording in the replay window. A bad one leaves what is there. */
export function watch(recording: unknown): void {
  const replay = attempt(() => checked(recording));
  if (replay instanceof Refused) return warn(refusalText(replay.refusal));
  shown = { replay, step: 0 };
  openTool("deimosReplay");
}

function latestFight() {
  if (!canvas.scene) throw new Refused({ code: "noRecordedFight" });
  const eventsOf = ({ events }: Card): Event[] =>
    events.flatMap((event) => ("ship" in event && isShipEvent(event) ? event : []));
  const { recording, absent } = recordLatestFight(canvas.scene, eventsOf);
  const note = absent.length > 0 ? text("autopilot.replay.absent", { ships: listOf(absent) }) : undefined;
  return { replay: checked(recording), note, step: 0 };
}

function goTo(step: number): void {
  if (shown && !(shown instanceof Refused)) shown.step = clamp(step, 0, shown.replay.frames.length - 1);
}

function download(): void {
  if (!shown || shown instanceof Refused) return;
  const { recording } = shown.replay;
  const href = URL.createObjectURL(new Blob([JSON.stringify(recording)], { type: "application/json" }));
  const name = recording.name.replace(/[\\/:*?"<>|]/g, "-");
  Object.assign(document.createElement("a"), { href, download: `${name}.replay.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

async function contentsOf(file: File): Promise<unknown> {
  try {
    return JSON.parse(await file.text());
  } catch {
    return undefined;
  }
}

/** Steps through a fight on a map of its own, so the scene is never touched. */
export class ReplayPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-replay",
    window: { title: "DEIMOS.autopilot.replay.title", resizable: true },
    position: { width: 720, height: 600 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      download,
      goTo(this: ReplayPanel, _event: PointerEvent, button: HTMLElement) {
        goTo(Number(button.dataset.to));
        void this.render();
      },
      showLatest(this: ReplayPanel) {
        shown = undefined;
        void this.render();
      },
      pickFile(this: ReplayPanel) {
        this.element.querySelector<HTMLElement>("input[type=file]")?.click();
      },
    },
  };

  static override PARTS = { body: { template: templatePath("autopilot/replay") } };

  protected describe(): object {
    shown ??= attempt(latestFight);
    if (shown instanceof Refused) return { problem: refusalText(shown.refusal) };
    return { problem: shown.note, replay: replayView(shown.replay, shown.step) };
  }

  protected override async save(input: Input): Promise<void> {
    if (input.dataset.field === "step") return goTo(Number(input.value));
    const file = "files" in input ? input.files?.[0] : undefined;
    if (file) watch(await contentsOf(file));
    // Choosing the same file again must count as a change.
    input.value = "";
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    shown = undefined;
  }
}
