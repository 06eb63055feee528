/** y grows downward. Ships count in squares, and boarding in inches. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle, from its top left corner. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
