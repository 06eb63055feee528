export function registerShipyard(): void {}
