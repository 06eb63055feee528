export { seededDice, type Dice } from "./core/dice.ts";
export type { Decision, Refusal } from "./core/protocol.ts";
export * as ship from "./ship/index.ts";
export * as boarding from "./boarding/index.ts";
export * as crew from "./crew/index.ts";
export * as mass from "./mass/index.ts";
