export function registerDecks(): void {}
