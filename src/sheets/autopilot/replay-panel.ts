import { archivedFight, archivedFights } from "../../documents/archive/list.ts";
import { recordingOfArchived } from "../../documents/archive/putting-away.ts";
import type { ChatFight } from "../../documents/autopilot/chat-fight.ts";
import { chatCards, fightsIn, timeOf } from "../../documents/autopilot/chat-fights.ts";
import { asRefusal, attempt, Refused } from "../../documents/refusals.ts";
import { refusalText, text, warn } from "../../documents/text.ts";
import type { ArchivedFight } from "../../rules/autopilot/archive.ts";
import { isRepeat } from "../forms/controls.ts";
import { download } from "../forms/download.ts";
import { fieldFor, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";
import { askToPutAway, askToRemove, finish, orWarn, toggleSharing } from "./archiving.ts";
import { createPicture } from "./replay-picture.ts";
import { drawScenery } from "./replay-scenery.ts";
import { replayViewOf, type ReplayView } from "./replay-steps.ts";

/** The rest between two steps of a replay that plays by itself. */
const REST_MS = 400;

let shown: ReplayView | Refused | undefined;
/** The id of the fight that is shown, in the chat or put away. A file has none. */
let chosen: string | undefined;
/** Read when the window opens and when the GM asks, since that takes every card. */
let inChat: readonly ChatFight[] | undefined;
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

function show(view: typeof shown, id?: string): void {
  [shown, chosen] = [view, id];
  goTo(0);
}

const idOf = ({ cards }: ChatFight) => cards[0]?.id ?? "";
const chatFights = () => (inChat ??= game.user.isGM ? fightsIn(chatCards()) : []);

/** The chat may have changed since it was listed, so `isWanted` picks among its fights as they are now. */
function showFromChat(isWanted: (fight: ChatFight) => boolean): void {
  inChat = undefined;
  const fight = chatFights().findLast(isWanted);
  if (fight)
    show(
      attempt(() => replayViewOf(fight.record())),
      idOf(fight),
    );
  else show(new Refused({ code: "noRecordedFight" }));
}

/** A mass battle belongs to no scene. */
function showLatest(): void {
  showFromChat(({ place }) => place === canvas.scene?.uuid || !place.startsWith("Scene."));
}

/** Opens a recording in the replay window. A bad one leaves what is there. */
export function watch(recording: unknown): void {
  const view = attempt(() => replayViewOf(recording));
  if (view instanceof Refused) return warn(refusalText(view.refusal));
  show(view);
  openTool("deimosReplay");
}

/** Opens a fight that was put away, if this user may watch it. */
export async function watchArchived(id: string | undefined): Promise<void> {
  const fight = archivedFight(id);
  const view = fight && (await recordingOfArchived(fight).then(replayViewOf).catch(asRefusal));
  if (!view) return;
  show(view, id);
  openTool("deimosReplay");
}

/** The GM's list of fights, the latest first, and what can be done with the one that is shown. */
function fightsView() {
  const days = new Intl.DateTimeFormat(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
  const option = (kind: "inChat" | "archived", value: string, name: string, time: number) => ({
    value,
    time,
    label: text(`archive.${kind}`, { name, day: days.format(time) }),
  });
  const stillInChat = chatFights().filter((fight) => game.messages.has(idOf(fight)));
  const options = [
    ...stillInChat.map((fight) => option("inChat", idOf(fight), fight.name, timeOf(fight))),
    ...archivedFights().map(({ id, name, time }) => option("archived", id, name, time)),
  ].sort((one, other) => other.time - one.time);
  const none = options.some(({ value }) => value === chosen) ? [] : [{ value: "", label: text("archive.choose") }];
  return {
    field: options.length > 0 && {
      ...fieldFor(text("archive.fight"), chosen ?? "", [...none, ...options]),
      path: "fight",
    },
    canPutAway: stillInChat.some((fight) => fight.isOver && idOf(fight) === chosen),
    archived: archivedFight(chosen),
  };
}

/** An action on the fight that is shown, once it has been put away. */
function onArchived(act: (fight: ArchivedFight) => Promise<unknown>) {
  return async (event: PointerEvent) => {
    const fight = archivedFight(chosen);
    if (fight && !isRepeat(event)) await orWarn(() => act(fight));
  };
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
        showLatest();
        void this.render();
      },
      async putAway(event: PointerEvent) {
        if (!isRepeat(event)) await watchArchived(await askToPutAway((fight) => idOf(fight) === chosen));
      },
      finish: onArchived(finish),
      share: onArchived(toggleSharing),
      remove: onArchived(askToRemove),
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
    const { isGM } = game.user;
    if (!isGM && !archivedFight(chosen)) show(new Refused({ code: "replayNotShared" }));
    if (!shown) showLatest();
    const problem = shown instanceof Refused && refusalText(shown.refusal);
    const replay = shown && !(shown instanceof Refused) && stepView(shown);
    return { problem, replay, fights: isGM && fightsView() };
  }

  protected override async save(input: Input): Promise<void> {
    if (input.dataset.field === "step") return goTo(Number(input.value));
    if (input.dataset.field === "fight") {
      const { value: id } = input;
      return archivedFight(id) ? watchArchived(id) : showFromChat((fight) => idOf(fight) === id);
    }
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
    inChat = undefined;
    picture.showOver(null);
  }
}
