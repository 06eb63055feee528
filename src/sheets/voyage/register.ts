export function registerVoyage(): void {}
