// Between Foundry's numbers and the scenario's words.

/** MapTool's first hexagon is whole and its second is shifted, which Foundry calls even. */
export const GRID_NUMBERS = { gridless: 0, square: 1, "hex-horizontal": 3, "hex-vertical": 5 } as const;
export const GRID_NAMES = ["gridless", "square", "hex-horizontal", "hex-horizontal", "hex-vertical", "hex-vertical"];

/** A token with no side of its own is on that of its disposition. */
export const DISPOSITIONS = new Map([
  ["friendly", 1],
  ["neutral", 0],
  ["hostile", -1],
]);

export const FILL_TYPES = { none: 0, solid: 1, pattern: 2 } as const;
export const DOOR_TYPES = { none: 0, door: 1, secret: 2 } as const;
