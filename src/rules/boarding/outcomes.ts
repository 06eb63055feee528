import type { Tray } from "./tray.ts";

/** Each thing that can happen, with its chance. */
export type Chances<Value> = readonly (readonly [Value, number])[];

/** Adds up the chances of equal values. */
export function merged<Value>(chances: Chances<Value>): Chances<Value> {
  const byKey = new Map<string, [Value, number]>();
  for (const [value, chance] of chances) {
    const key = JSON.stringify(value);
    byKey.set(key, [value, chance + (byKey.get(key)?.[1] ?? 0)]);
  }
  return [...byKey.values()];
}

export function andThen<From, To>(chances: Chances<From>, next: (value: From) => Chances<To>): Chances<To> {
  return merged(chances.flatMap(([from, chance]) => next(from).map(([to, then]) => [to, chance * then] as const)));
}

/** Plays a short piece of the rules with every fall of its dice, so that the odds come from the very code that rolls. */
export function outcomesOf<Value>(play: (tray: Tray) => Value): Chances<Value> {
  const results: [Value, number][] = [];
  const fall: { face: number; sides: number }[] = [];
  do {
    let thrown = 0;
    const value = play({ roll: (_step, sides = 6) => (fall[thrown++] ??= { face: 1, sides }).face, throws: () => [] });
    results.push([value, fall.reduce((chance, { sides }) => chance / sides, 1)]);
    // Counts on like an odometer whose wheels are the dice.
    while (fall.length > 0 && fall.at(-1)?.face === fall.at(-1)?.sides) fall.pop();
    const last = fall.at(-1);
    if (last) last.face++;
  } while (fall.length > 0);
  return merged(results);
}
