import { isPhrase } from "../../presentation/core/language.ts";
import { say, type Phrase } from "../../presentation/core/text.ts";
import type { Edit } from "../../presentation/terrain/edits.ts";
import { isSame } from "../../rules/core/changes.ts";
import type { Battlefield } from "../../rules/ship/battlefield.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { confirm } from "../orders.ts";
import { announceChange } from "../refresh.ts";
import { battlefieldOf, unreadableOn } from "../ship/battlefield.ts";
import { storedAt } from "../stored.ts";
import { text, warn } from "../text.ts";

// Saves the GM's edits of a scene's battlefield, and takes them back.

/** Some of a scene's flags, by name, as they are stored. */
type Flags = Readonly<Record<string, unknown>>;

const MOST_UNDOS = 30;

const histories = new WeakMap<Scene.Implementation, readonly { readonly before: Flags; readonly after: Flags }[]>();
let saving = Promise.resolve();

/** One at a time, each made from what is stored by then, so that quick strokes lose nothing. */
function inTurn(job: () => Promise<void>): Promise<void> {
  return (saving = saving
    .then(job)
    .catch((error: unknown) => {
      warn(say("refusal.writeFailed"));
      reportError(error);
    })
    .finally(announceChange));
}

/** An update cannot take a flag away, so one that is absent stands as its empty value. */
function flagsOf(scene: Scene.Implementation, names: readonly string[]): Flags {
  const storedAs = (name: string) => storedAt(scene, `flags.deimos.${name}`) ?? (name === "ground" ? null : []);
  return Object.fromEntries(names.map((name) => [name, structuredClone(storedAs(name))]));
}

function write(scene: Scene.Implementation, flags: Flags): Promise<void> {
  const entries = Object.entries(flags).map(
    ([name, value]) => [`flags.deimos.${name}`, structuredClone(value)] as const,
  );
  return updateDocument(scene, Object.fromEntries(entries));
}

export function editBattlefield(
  scene: Scene.Implementation,
  make: (field: Battlefield) => Edit | Phrase,
): Promise<void> {
  return inTurn(async () => {
    let edit = make(battlefieldOf(scene));
    const count = isPhrase(edit) ? 0 : unreadableOn(scene, Object.keys(edit));
    if (count > 0) {
      if (!(await confirm(text("ground.title"), text("battlefield.overwrite", { count })))) return;
      // Play went on while the question was open.
      edit = make(battlefieldOf(scene));
    }
    if (isPhrase(edit)) return warn(edit);
    const before = flagsOf(scene, Object.keys(edit));
    if (isSame(before, edit)) return;
    await write(scene, { ...edit });
    const step = { before, after: flagsOf(scene, Object.keys(edit)) };
    histories.set(scene, [...(histories.get(scene) ?? []), step].slice(-MOST_UNDOS));
  });
}

export function mayUndo(scene: Scene.Implementation): boolean {
  return !!histories.get(scene)?.length;
}

/** An edit is not undone over what came after it, such as a mine that was laid or another GM's work. */
export function undoEdit(scene: Scene.Implementation): Promise<void> {
  return inTurn(async () => {
    const history = histories.get(scene) ?? [];
    const last = history.at(-1);
    if (!last) return warn(say("battlefield.nothingToUndo"));
    if (isSame(flagsOf(scene, Object.keys(last.after)), last.after)) await write(scene, last.before);
    else warn(say("battlefield.changedSince"));
    histories.set(scene, history.slice(0, -1));
  });
}
