const SMALLEST_GRID = 20;

/** The pixels of a square in Foundry. A grid that is too fine grows a whole number of times, so nothing is rounded. */
export const gridSizeFor = (size: number): number => size * Math.ceil(SMALLEST_GRID / size);
