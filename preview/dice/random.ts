import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Values that tests want drawn next. */
export const queuedUniforms: number[] = [];

let draw = Math.random;

export function seedDice(seed: number): void {
  const generator = xoroshiro128plus(seed);
  // The first values of a small seed are nearly all alike.
  generator.jump();
  draw = () => uniformFloat64(generator);
}

/** `CONFIG.Dice`. */
export const diceConfig = { randomUniform: (): number => queuedUniforms.shift() ?? draw() };
