export function registerTerrain(): void {}
