export function registerObjectives(): void {}
