const SIGHT_SETTLES_MS = 200;

const listeners: (() => void)[] = [];
let isScheduled = false;

/** Calls back, once for a burst of changes, when anything that a live view reads may have changed. */
export function onChange(listener: () => void): void {
  listeners.push(listener);
}

export function announceChange(): void {
  if (isScheduled) return;
  isScheduled = true;
  setTimeout(() => {
    isScheduled = false;
    for (const listener of listeners) {
      try {
        listener();
      } catch (error) {
        // One view that fails must not freeze the others.
        reportError(error);
      }
    }
  });
}

const HOOKS = [
  "canvasReady",
  "controlToken",
  "targetToken",
  "userConnected",
  "updateScene",
  "createActor",
  "updateActor",
  "deleteActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createToken",
  "updateToken",
  "deleteToken",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
] as const;

export function watchForChanges(): void {
  for (const hook of HOOKS) Hooks.on(hook, announceChange);
  // Sight is refreshed on every frame of a move.
  Hooks.on("sightRefresh", foundry.utils.debounce(announceChange, SIGHT_SETTLES_MS));
}
