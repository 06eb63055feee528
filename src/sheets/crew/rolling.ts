import { crewActorAt, isCompanion, readCharacter } from "../../documents/crew/characters.ts";
import { isNpc } from "../../documents/crew/npcs.ts";
import { threatAt, threatName, wholeStory } from "../../documents/crew/threats.ts";
import { give } from "../../documents/orders.ts";
import { announceChange } from "../../documents/refresh.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { thisViewer } from "../../documents/viewer.ts";
import { refusalText, warn } from "../../documents/text.ts";
import { threatOfTick, toggled, withoutBonuses } from "../../presentation/crew/ticks.ts";
import { approachView } from "../../presentation/crew/views.ts";
import type { CrewWorld } from "../../presentation/crew/world.ts";
import { commandSchema, type CommandOf } from "../../rules/crew/commands.ts";
import type { Story } from "../../rules/crew/story.ts";
import type { Approach } from "../../rules/crew/vocabulary.ts";
import { commandOf, isRepeat } from "../forms/controls.ts";
import { ActorWindow } from "../forms/windows.ts";
import { ROLLS_TAB } from "./tabs.ts";

// What this user has ticked for a next roll, and the giving of that roll. Sheets, boards and cards share the ticks,
// which are never saved.

let ticked: CrewWorld["ticked"] = new Set();

function setTicks(next: CrewWorld["ticked"]): void {
  ticked = next;
  announceChange();
}

function targetedNpc(): Token.Implementation | undefined {
  return [...game.user.targets].findLast(({ actor }) => isNpc(actor));
}

/** A target stands in for the ticked threat, so ticking a threat lets it go. */
export function toggleTick(key: string): void {
  const [threat, target] = [threatOfTick(key), targetedNpc()];
  if (!threat || !target) return setTicks(toggled(ticked, key));
  target.setTarget(false, { releaseOthers: false });
  // What was pressed is unticked, and what was not is ticked.
  const isPressed = threat === target.actor?.uuid;
  if (ticked.has(key) === isPressed) setTicks(toggled(ticked, key));
}

/** To be called once a roll has used them. */
export function clearBonuses(character: string): void {
  setTicks(withoutBonuses(ticked, character));
}

/**
 * The crew game as this user has it. `also` names characters and threats outside the world's list, such as an unlinked token's.
 * The story is read only if it is asked for, which most cards never do.
 */
export function crewWorld(also: readonly string[] = []): CrewWorld {
  let story: Story | undefined;
  return {
    get story() {
      return (story ??= wholeStory(also));
    },
    nameOf(id) {
      const threat = threatAt(id);
      return threat ? threatName(threat) : (crewActorAt(id)?.name ?? "?");
    },
    isCompanion: (id) => isCompanion(crewActorAt(id)),
    ticked,
    targeted: targetedNpc()?.actor?.uuid,
  };
}

export async function giveRoll(command: CommandOf<"roll">, usesTicks = true): Promise<boolean> {
  const isRolled = await give("crew", [command]);
  if (isRolled && usesTicks) clearBonuses(command.character);
  return isRolled;
}

/**
 * Rolls an approach, from a sheet or a macro, or says why not. Resolves to whether it was rolled. Ticks count only
 * while the character's sheet shows them.
 */
export async function rollApproach(actor: Actor.Implementation, approach: Approach): Promise<boolean> {
  const { sheet } = actor;
  const usesTicks = sheet instanceof ActorWindow && sheet.rendered && (sheet.chosenTab ?? ROLLS_TAB) === ROLLS_TAB;
  const command = attempt(() => {
    if (actor.type !== "crew") throw new Refused({ code: "noCharacter" });
    if (actor.pack) throw new Refused("importFirst");
    const world = { ...crewWorld([actor.uuid]), ...(!usesTicks && { ticked: new Set<string>() }) };
    return approachView(world, thisViewer(), readCharacter(actor), approach).roll.command;
  });
  if (!(command instanceof Refused)) return giveRoll(command, usesTicks);
  warn(refusalText(command.refusal));
  return false;
}

/** The actions of a window that has the `ticks` or the `contest` partial. */
export const TICK_ACTIONS = {
  tick: (_event: PointerEvent, { dataset: { key } }: HTMLElement) => void (key && toggleTick(key)),
  async openContest(event: PointerEvent, button: HTMLElement) {
    const command = commandSchema.safeParse(commandOf(button)).data;
    // Everyone must see the card to roll on it. It holds no roll yet, and each that comes keeps its own secrecy.
    if (command && !isRepeat(event)) await give("crew", [command], undefined, "public");
  },
};
