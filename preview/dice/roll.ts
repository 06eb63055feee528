import { dataListOf, dataOf, type Data } from "../core/data.ts";
import { getProperty } from "../core/utils.ts";
import { Die, NumericTerm, OperatorTerm, termFromData, type RollTerm } from "./terms.ts";

function parseTerm(text: string): RollTerm {
  if (text === "+" || text === "-") return new OperatorTerm({ operator: text });
  if (/^\d+(\.\d+)?$/.test(text)) return new NumericTerm({ number: Number(text) });
  const [, number, faces] = /^(\d*)d(\d+)$/i.exec(text) ?? [];
  if (!faces) throw new Error(`The preview table cannot roll "${text}": only sums of NdM and numbers`);
  return new Die({ number: Number(number || 1), faces: Number(faces) });
}

export class Roll {
  terms: RollTerm[];
  readonly options: Data;
  _evaluated = false;

  constructor(formula = "", data: unknown = {}, options: Data = {}) {
    const filled = formula.replace(/@([\w.]+)/g, (_reference, path: string) => String(getProperty(data, path)));
    this.terms = (filled.match(/[+-]|[^\s+-]+/g) ?? []).map(parseTerm);
    this.options = options;
  }

  static fromTerms(terms: RollTerm[], options: Data = {}): Roll {
    const operands = terms.filter((term) => !(term instanceof OperatorTerm));
    const evaluated = operands.filter((term) => term._evaluated).length;
    if (evaluated > 0 && evaluated < operands.length) throw new Error("Terms must be all evaluated, or none");
    const touching = terms.some((term, at) => operands.includes(term) && operands.some((o) => o === terms[at + 1]));
    if (touching) throw new Error("Terms need an operator between them");
    return Object.assign(new this("", {}, options), { terms, _evaluated: evaluated > 0 });
  }

  static fromData(data: Data): Roll {
    const terms = dataListOf(data.terms).map(termFromData);
    return Object.assign(new this("", {}, dataOf(data.options)), { terms, _evaluated: data.evaluated !== false });
  }

  get formula(): string {
    return this.terms.map((term) => term.formula).join(" ");
  }

  get dice(): Die[] {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total(): number | undefined {
    if (!this._evaluated) return undefined;
    let [total, sign] = [0, 1];
    for (const term of this.terms) {
      if (term instanceof OperatorTerm && term.operator === "-") sign = -sign;
      if (term instanceof Die || term instanceof NumericTerm) [total, sign] = [total + sign * term.total, 1];
    }
    return total;
  }

  async evaluate(): Promise<this> {
    if (this._evaluated) throw new Error("This roll has already been evaluated");
    for (const term of this.terms) if (!term._evaluated) term.evaluate();
    this._evaluated = true;
    return this;
  }

  toJSON(): Data {
    const { options, formula, total, _evaluated: evaluated } = this;
    return {
      class: "Roll",
      options,
      dice: [],
      formula,
      terms: this.terms.map((term) => term.toJSON()),
      total,
      evaluated,
    };
  }
}
