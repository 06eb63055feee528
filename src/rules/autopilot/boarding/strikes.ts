import { opponentsOf } from "../../boarding/battle.ts";
import type { CommandOf } from "../../boarding/commands.ts";
import { coverOf, gapBetween, NO_SAVE } from "../../boarding/terrain.ts";
import { MOVE } from "../../boarding/vocabulary.ts";
import { isClear } from "../../boarding/walls.ts";
import { least } from "../../core/numbers.ts";
import type { Foe, Outlook } from "./outlook.ts";
import { effectOf, volleyShare, type Shot } from "./strength.ts";

/** An attack that a squad might make. The rules have yet to allow it. */
export interface Strike<Type extends "shoot" | "charge"> {
  readonly command: CommandOf<Type>;
  readonly foe: Foe;
  readonly value: number;
}

function bestFirst<Each extends { readonly value: number }>(strikes: readonly Each[]): Each[] {
  return strikes.filter(({ value }) => value > 0).sort((one, other) => other.value - one.value);
}

function inSight({ battle, squad, foes }: Outlook): Foe[] {
  return foes.filter((foe) => isClear(battle.deck, squad.at, foe.squad.at));
}

/** The gun that gains most over the one that its carrier would fire unasked. */
function preferredGun({ ours }: Foe, shot: Shot): string | undefined {
  const gains = ours.punches.flatMap((punches) => {
    const effects = punches.map((punch) => ({ id: punch.gun.id, effect: effectOf(ours, punch, shot) }));
    return effects.map(({ id, effect }) => ({ id, gain: effect - (effects[0]?.effect ?? 0) }));
  });
  const best = least(gains, ({ gain }) => -gain);
  return best && best.gain > 0 ? best.id : undefined;
}

export function volleysOf(outlook: Outlook): Strike<"shoot">[] {
  const { battle, squad } = outlook;
  const volleys = inSight(outlook)
    .filter((foe) => opponentsOf(battle, foe.squad).length === 0)
    .map((foe) => {
      const isCovered = coverOf(battle, foe.squad, squad.at) < NO_SAVE;
      const shot = { gap: gapBetween(squad, foe.squad), hasMoved: squad.status.turn.moved, isCovered };
      const prefer = preferredGun(foe, shot);
      const command = { type: "shoot", squad: squad.id, target: foe.squad.id, ...(prefer && { prefer }) } as const;
      return { command, foe, value: foe.worth * volleyShare(foe.ours, shot) - foe.noise };
    });
  return bestFirst(volleys);
}

export function chargesOf(outlook: Outlook): Strike<"charge">[] {
  const { squad } = outlook;
  const charges = inSight(outlook)
    .filter((foe) => gapBetween(squad, foe.squad) <= MOVE)
    .map((foe) => {
      const command = { type: "charge", squad: squad.id, target: foe.squad.id } as const;
      return { command, foe, value: foe.charge - foe.noise };
    });
  return bestFirst(charges);
}
