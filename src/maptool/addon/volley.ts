import { apply } from "../../rules/boarding/apply.ts";
import { sizeOf as modelsIn, type Battle, type Squad } from "../../rules/boarding/battle.ts";
import { decide } from "../../rules/boarding/decide.ts";
import { deckSchema } from "../../rules/boarding/deck.ts";
import { isReport, type Event, type Report } from "../../rules/boarding/events.ts";
import { missionSchema } from "../../rules/boarding/mission.ts";
import { statusSchema } from "../../rules/boarding/schema.ts";
import { healthOf, withHealth } from "../../rules/boarding/wounds.ts";
import { tell, type Line } from "./chat.ts";
import { dice } from "./host.ts";
import { diceText, paragraph, row } from "./html.ts";
import { cornerOf, figureAt, inHand, sees, sizeOf, type Figure, type Table } from "./table.ts";
import { attempt, Refused, text } from "./text.ts";
import { readSquad, saveSystem } from "./token-data.ts";

/** Room to fall back in, in inches, on a deck that has no edge. */
const DECK = 10_000;

/** The table keeps the turns of a boarding action, so each volley finds its squads rested and in plain sight. */
function squadOf({ grid }: Table, figure: Figure): Squad {
  const [data, corner, { width, height }] = [readSquad(figure), cornerOf(figure), sizeOf(figure)];
  const inches = (pixels: number) => DECK / 2 + (pixels * grid["units per cell"]) / grid.size;
  const at = { x: inches(corner.x + width / 2), y: inches(corner.y + height / 2) };
  const { weaponsLost, immobilised, heading } = data.status;
  const status = statusSchema.parse({ weaponsLost, immobilised, heading, place: modelsIn(data) > 0 ? "deck" : "gone" });
  return { ...data, id: figure.id, name: figure.name, at, status };
}

function lineOf(report: Report, squads: readonly Squad[], nameOf: (id?: string) => string): Line {
  const { type, count = 0, need = 0, word, throws = [] } = report;
  const squad = squads.find(({ id }) => id === report.squad);
  const part = [...(squad?.guns ?? []), ...(squad?.models ?? [])].find(({ id }) => id === report.part)?.name ?? "";
  const names = { name: nameOf(report.squad), other: nameOf(report.other), word: text(`boarding.damage.${word}`) };
  return {
    text: text(`boarding.event.${type}`, { ...names, part, count, need, inches: count }),
    isTitle: type === "volley",
    rolls: throws.map(({ step, roll }) => `${text(`boarding.step.${step}`)} · ${diceText(roll)}`),
  };
}

/** What concerns the mission, which the add-on does not keep. */
const UNTOLD: readonly Report["type"][] = ["alarm", "firstBlood", "clock", "witness", "silentKill", "scored"];

/** The selected squad fires at another across a bare deck. Losses are saved, and the rest is told. */
export function volley(table: Table, targetId: string): readonly Event[] {
  const [firer, target] = [inHand(table, "squad"), figureAt(table, targetId)];
  if (target?.type !== "squad" || !sees(table.user, target)) throw new Refused("noTarget", {}, "boarding");
  const figures = [firer, target];
  const squads = figures.map((figure) => squadOf(table, figure));
  const terms = { type: "boarding", lighting: false, stage: "play", round: 1, phase: "shooting" };
  const battle: Battle = {
    mission: missionSchema.parse({ ...terms, side: squads[0]?.side }),
    deck: deckSchema.parse({ width: DECK, height: DECK }),
    squads,
  };
  const decision = decide(battle, { type: "shoot", squad: firer.id, target: target.id }, dice);
  if (!decision.ok) throw new Refused(decision.refusal.code, decision.refusal.params, "boarding");
  for (const after of apply(battle, decision.events).squads) {
    const figure = after.id === firer.id ? firer : target;
    saveSystem(figure, withHealth(readSquad(figure), healthOf(after)));
  }
  const reports = decision.events.filter(isReport).filter(({ type }) => !UNTOLD.includes(type));
  tell((player) => {
    const seen = figures.filter((figure) => sees(player, figure));
    const nameOf = (id?: string) => seen.find((figure) => figure.id === id)?.name ?? text("card.unseen");
    return seen.length > 0 ? reports.map((report) => lineOf(report, squads, nameOf)) : [];
  });
  return decision.events;
}

export function squadPanel(table: Table, figure: Figure): string[] {
  const { side } = readSquad(figure);
  const enemies = table.figures.filter((other) => {
    const squad = other.type === "squad" && sees(table.user, other) && attempt(() => readSquad(other));
    return squad && !(squad instanceof Refused) && squad.side !== side && modelsIn(squad) > 0;
  });
  const buttons = enemies.map(({ id, name }) => ({ label: name, order: { do: "volley", target: id } }) as const);
  return [row(text("kit.volley"), buttons) || paragraph(text("kit.noEnemy"))];
}
