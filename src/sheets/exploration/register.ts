export function registerExploration(): void {}
