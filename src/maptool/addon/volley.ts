import { narrateBoarding } from "../../presentation/boarding/narrator.ts";
import { say } from "../../presentation/core/text.ts";
import { sizeOf as modelsIn, type Battle, type Squad } from "../../rules/boarding/battle.ts";
import { deckSchema } from "../../rules/boarding/deck.ts";
import type { Event } from "../../rules/boarding/events.ts";
import { missionSchema } from "../../rules/boarding/mission.ts";
import { boardingRules } from "../../rules/boarding/rules.ts";
import { statusSchema } from "../../rules/boarding/schema.ts";
import { SIDES } from "../../rules/boarding/vocabulary.ts";
import { healthOf, withHealth } from "../../rules/boarding/wounds.ts";
import { paragraph, row, tell } from "./html.ts";
import { dice } from "./host.ts";
import { cornerOf, selectedOwn, sizeOf, tokenAt, type CurrentMap } from "./map.ts";
import { attempt, Refused, sayInKit, written } from "./text.ts";
import { readSquad, saveSystem, type GameToken } from "./token-data.ts";
import { notePlayed } from "./undo/journal.ts";

/** Room to fall back in, in inches, on a deck that has no edge. */
const DECK = 10_000;

/** The table keeps the turns of a boarding action, so each volley finds its squads rested and in plain sight. */
function squadOf({ grid }: CurrentMap, token: GameToken): Squad {
  const [data, corner, { width, height }] = [readSquad(token), cornerOf(token), sizeOf(token)];
  const inches = (pixels: number) => DECK / 2 + (pixels * grid["units per cell"]) / grid.size;
  const at = { x: inches(corner.x + width / 2), y: inches(corner.y + height / 2) };
  const { weaponsLost, immobilised, heading } = data.status;
  const status = statusSchema.parse({ weaponsLost, immobilised, heading, place: modelsIn(data) > 0 ? "deck" : "gone" });
  return { ...data, id: token.id, name: token.name, at, status };
}

/** What concerns the mission, which the add-on does not keep. */
const UNTOLD: readonly Event["type"][] = ["alarm", "firstBlood", "clock", "witness", "silentKill", "scored"];

/** The selected squad fires at another across a bare deck. Losses are saved, and the rest is told. */
export function volley(map: CurrentMap, targetId: string): readonly Event[] {
  const [firer, target] = [selectedOwn(map, "squad"), tokenAt(map.tokens, targetId)];
  if (target?.type !== "squad" || !map.viewer.sees(target.id)) throw new Refused({ code: "boarding.noTarget" });
  const squads = [firer, target].map((token) => squadOf(map, token));
  const terms = { type: "boarding", lighting: false, stage: "play", round: 1, phase: "shooting" };
  const battle: Battle = {
    mission: missionSchema.parse({ ...terms, side: squads[0]?.side }),
    deck: deckSchema.parse({ width: DECK, height: DECK }),
    squads,
  };
  const decision = boardingRules.decide(battle, { type: "shoot", squad: firer.id, target: target.id }, dice);
  if (!decision.ok) throw new Refused(decision.refusal);
  for (const after of boardingRules.apply(battle, decision.events).squads) {
    const token = after.id === firer.id ? firer : target;
    saveSystem(token, withHealth(readSquad(token), healthOf(after)));
  }
  notePlayed(...decision.events);
  const events = decision.events.filter(({ type }) => !UNTOLD.includes(type));
  tell(map, ({ isGm, sees }) => {
    const subjects = squads.map(({ id, name, guns, models }) => ({
      id,
      name: sees(id) ? name : written(say("card.unseen")),
      hidden: false,
      labels: [...guns, ...models],
    }));
    return squads.some(({ id }) => sees(id)) ? narrateBoarding({ events, subjects }, { isGm, sides: SIDES }) : [];
  });
  return decision.events;
}

export function squadPanel(map: CurrentMap, token: GameToken): string[] {
  const { side } = readSquad(token);
  const enemies = map.tokens.filter((other) => {
    const squad = other.type === "squad" && map.viewer.sees(other.id) && attempt(() => readSquad(other));
    return squad && !(squad instanceof Refused) && squad.side !== side && modelsIn(squad) > 0;
  });
  const buttons = enemies.map(({ id, name }) => ({ label: name, action: { do: "volley", target: id } }) as const);
  return [row(sayInKit("volley"), buttons) || paragraph(sayInKit("noEnemy"))];
}
