const SOUTH = -90;

const withinTurn = (degrees: number) => ((degrees % 360) + 360) % 360;

/** Whole degrees from −179 to 180, as MapTool stores them. */
export const normaliseFacing = (degrees: number): number => 180 - withinTurn(180 - Math.round(degrees));

/** A facing as degrees clockwise from the top of the map, from 0 to 359. */
export const facingToBearing = (facing: number | null): number => withinTurn(90 - (facing ?? SOUTH));
export const bearingToFacing = (bearing: number): number => normaliseFacing(90 - bearing);

/** A facing as the clockwise turn of art that points south, from 0 to 359. Foundry's `rotation` is the same. */
export const facingToRotation = (facing: number | null): number => withinTurn(SOUTH - (facing ?? SOUTH));
export const rotationToFacing = (rotation: number): number => normaliseFacing(SOUTH - rotation);
