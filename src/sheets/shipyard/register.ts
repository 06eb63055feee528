/** Opens the shipyard for a ship that this user owns. */
export async function openShipyard(actor: Actor.Implementation): Promise<void> {
  await (await import("./shipyard-panel.ts")).showShipyard(actor);
}

export function registerShipyard(): void {}
