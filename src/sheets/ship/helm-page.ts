import { announceChange } from "../../documents/refresh.ts";

/** What the user has opened: a tab, and under it a page, or the compartment or turret that is its subject. */
export interface Opened {
  readonly station?: string | undefined;
  readonly page?: string | undefined;
  readonly subject?: string | undefined;
  /** A page that belongs to no station, and hides the open one for as long as that ship is on the helm. */
  readonly over?: { readonly page: string; readonly ship: string } | undefined;
}

let opened: Opened = {};

export function openedOnHelm(): Opened {
  return opened;
}

/** It is kept outside the window, so that a page can be asked for before the window has loaded. */
export function openOnHelm(page: Opened): void {
  opened = page;
  announceChange();
}
