import { latestRecording } from "../../documents/autopilot/recordings.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { refusalText, text, warn } from "../../documents/text.ts";
import { download } from "../forms/download.ts";
import type { Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";
import { createPicture } from "./replay-picture.ts";
import { drawScenery } from "./replay-scenery.ts";
import { replayViewOf, type ReplayView } from "./replay-steps.ts";

/** The rest between two steps of a replay that plays by itself. */
const REST_MS = 400;

let shown: ReplayView | Refused | undefined;
let step = 0;
/** Whether the steps follow each other by themselves. */
let isPlaying = false;
let rest: ReturnType<typeof setTimeout> | undefined;

const picture = createPicture();
const steps = () => (!shown || shown instanceof Refused ? [] : shown.steps);

/** Only a step forward has effects. The result is true if they were seen to their end. */
async function moveTo(next: number): Promise<boolean> {
  const [before, after] = next === step + 1 ? steps().slice(step) : [];
  step = next;
  picture.stop();
  return !!before && !!after && picture.play(after.cues, before.roster, after.roster);
}

function pause(): void {
  isPlaying = false;
  clearTimeout(rest);
}

function goTo(next: number): void {
  pause();
  void moveTo(next);
}

function show(view: ReplayView | undefined): void {
  shown = view;
  goTo(0);
}

/** Opens a recording in the replay window. A bad one leaves what is there. */
export function watch(recording: unknown): void {
  const view = attempt(() => replayViewOf(recording));
  if (view instanceof Refused) return warn(refusalText(view.refusal));
  show(view);
  openTool("deimosReplay");
}

function stepView({ recording }: ReplayView) {
  const [current, last] = [steps()[step], steps().length - 1];
  const round = current?.round ?? 0;
  const moves = [
    { glyph: "⇤", name: "first", to: 0 },
    { glyph: "←", name: "previous", to: Math.max(0, step - 1) },
    { glyph: "→", name: "next", to: Math.min(last, step + 1) },
    { glyph: "⇥", name: "last", to: last },
  ] as const;
  return {
    ...current,
    name: recording.name,
    step,
    last,
    position: step === 0 ? text("autopilot.replay.start") : text("autopilot.replay.position", { step, last, round }),
    playback: { glyph: isPlaying ? "❚❚" : "▶", label: text(`autopilot.replay.${isPlaying ? "pause" : "play"}`) },
    moves: moves.map(({ name, ...move }) => ({ ...move, label: text(`autopilot.replay.${name}`) })),
  };
}

function exportShown(): void {
  if (!shown || shown instanceof Refused) return;
  const { recording } = shown;
  const name = `${recording.name.replace(/[\\/:*?"<>|]/g, "-")}.replay.json`;
  download(new File([JSON.stringify(recording)], name, { type: "application/json" }));
}

async function contentsOf(file: File): Promise<unknown> {
  try {
    return JSON.parse(await file.text());
  } catch {
    return undefined;
  }
}

/** Steps through a battle in a window of its own, so the world is never touched. */
export class ReplayPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-replay",
    window: { title: "DEIMOS.autopilot.replay.title", resizable: true },
    position: { width: 720, height: 600 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      download: exportShown,
      goTo(this: ReplayPanel, _event: PointerEvent, button: HTMLElement) {
        goTo(Number(button.dataset.to));
        void this.render();
      },
      playOrPause(this: ReplayPanel) {
        if (isPlaying) pause();
        else {
          if (step === steps().length - 1) goTo(0);
          isPlaying = steps().length > 1;
          void this.#playOn();
        }
        void this.render();
      },
      showLatest(this: ReplayPanel) {
        show(undefined);
        void this.render();
      },
    },
  };

  static override PARTS = { body: { template: templatePath("autopilot/replay") } };

  async #playOn(): Promise<void> {
    if (!isPlaying) return;
    const played = moveTo(step + 1);
    isPlaying = step < steps().length - 1;
    void this.render();
    if ((await played) && isPlaying) rest = setTimeout(() => void this.#playOn(), REST_MS);
  }

  protected describe(): object {
    shown ??= attempt(() => replayViewOf(latestRecording()));
    return shown instanceof Refused ? { problem: refusalText(shown.refusal) } : { replay: stepView(shown) };
  }

  protected override async save(input: Input): Promise<void> {
    if (input.dataset.field === "step") return goTo(Number(input.value));
    const file = "files" in input ? input.files?.[0] : undefined;
    if (file) watch(await contentsOf(file));
    // Choosing the same file again must count as a change.
    input.value = "";
  }

  protected override async _onRender(...args: Parameters<Panel["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    const [svg, scenery] = [this.element.querySelector<SVGSVGElement>(".picture svg"), steps()[step]?.scenery];
    if (svg && scenery) drawScenery(svg, scenery);
    picture.showOver(svg);
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    show(undefined);
    picture.showOver(null);
  }
}
