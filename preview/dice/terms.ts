/** `foundry.dice.terms`: plain dice, numbers, plus and minus. */
import { dataListOf, dataOf, listOf, numberOf, textOf, type Data } from "../core/data.ts";
import { diceConfig } from "./random.ts";

export abstract class RollTerm {
  _evaluated = false;
  readonly options: Data;

  constructor(data: Data) {
    this.options = dataOf(data.options);
  }

  abstract get formula(): string;
  protected abstract get stored(): Data;

  evaluate(): this {
    if (this._evaluated) throw new Error(`The term ${this.formula} has already been evaluated`);
    this._evaluated = true;
    return this;
  }

  toJSON(): Data {
    return { class: this.constructor.name, options: this.options, evaluated: this._evaluated, ...this.stored };
  }
}

/** A die built with results counts as evaluated. */
export class Die extends RollTerm {
  readonly number: number;
  readonly faces: number;
  readonly results: Data[];

  constructor(data: Data = {}) {
    super(data);
    if (listOf(data.modifiers).length > 0) throw new Error("Dice modifiers are not part of the preview table's API");
    this.number = numberOf(data.number, 1);
    this.faces = numberOf(data.faces, 6);
    this.results = dataListOf(data.results);
    this._evaluated = this.results.length > 0;
  }

  get formula(): string {
    return `${this.number}d${this.faces}`;
  }

  get total(): number {
    return this.results.reduce((sum, { result, active }) => sum + (active ? numberOf(result) : 0), 0);
  }

  protected get stored(): Data {
    return { number: this.number, faces: this.faces, modifiers: [], results: this.results };
  }

  override evaluate(): this {
    super.evaluate();
    while (this.results.length < this.number) {
      this.results.push({ result: 1 + Math.floor(diceConfig.randomUniform() * this.faces), active: true });
    }
    return this;
  }
}

/** A number is not evaluated until asked, so it cannot join pre-filled dice as it comes. */
export class NumericTerm extends RollTerm {
  readonly number: number;

  constructor(data: Data = {}) {
    super(data);
    this.number = numberOf(data.number);
  }

  get formula(): string {
    return String(this.number);
  }

  get total(): number {
    return this.number;
  }

  protected get stored(): Data {
    return { number: this.number };
  }
}

export class OperatorTerm extends RollTerm {
  readonly operator: string;

  constructor(data: Data = {}) {
    super(data);
    this.operator = textOf(data.operator);
    if (!["+", "-"].includes(this.operator)) throw new Error(`"${this.operator}" is not an operator here`);
    this._evaluated = true;
  }

  get formula(): string {
    return this.operator;
  }

  protected get stored(): Data {
    return { operator: this.operator };
  }
}

export function termFromData(data: Data): RollTerm {
  const Term = [Die, NumericTerm, OperatorTerm].find(({ name }) => name === data.class);
  if (!Term) throw new Error(`Unknown roll term ${textOf(data.class)}`);
  const term = new Term(data);
  term._evaluated ||= data.evaluated !== false;
  return term;
}
