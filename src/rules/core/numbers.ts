export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The whole numbers from `first` to `last`, both included. */
export function range(first: number, last: number): number[] {
  const numbers: number[] = [];
  for (let number = first; number <= last; number++) numbers.push(number);
  return numbers;
}

/** To one decimal place. */
export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

/** The item with the lowest cost, the first on a tie. */
export function least<Item>(items: readonly Item[], costOf: (item: Item) => number): Item | undefined {
  const costs = items.map(costOf);
  return items[costs.indexOf(costs.reduce((lowest, cost) => Math.min(lowest, cost), Infinity))];
}

export function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}
