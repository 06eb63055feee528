export function commanderView() { return undefined; }
