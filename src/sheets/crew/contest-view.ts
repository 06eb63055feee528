import { NEW_CONTEST } from "../../documents/crew/game.ts";
import { give } from "../../documents/orders.ts";
import { text } from "../../documents/text.ts";
import { commandSchema } from "../../rules/crew/commands.ts";
import type { Story } from "../../rules/crew/story.ts";
import { CONTEST_KINDS } from "../../rules/crew/vocabulary.ts";
import { commandOf, isRepeat } from "../forms/controls.ts";
import { companionsIn, crewChoice } from "./company.ts";
import { tickedThreat, tickOf, toggleTick } from "./ticks.ts";

/** Who to tick, and the buttons that open a contest among them. An `owner` who is a character always takes part. */
export function contestView(story: Story, owner: string) {
  const others = companionsIn(story).filter(({ id, fate }) => id !== owner && fate === "alive");
  const ticks = others.map(({ id, name }) => ({ id, ...tickOf(owner, "with", id, name) }));
  const characters = [
    ...(owner in story.characters ? [owner] : []),
    ...ticks.filter(({ pressed }) => pressed).map(({ id }) => id),
  ];
  const threat = tickedThreat(story, owner);
  const choices = CONTEST_KINDS.map((kind) => ({
    ...crewChoice(
      story,
      { type: "openContest", contest: NEW_CONTEST, kind, characters, threat },
      text(`contest.start.${kind}`),
    ),
    action: "gather",
  }));
  return { ticks, choices };
}

/** The actions that the crew's windows share. */
export const CREW_ACTIONS = {
  tick: (_event: PointerEvent, { dataset }: HTMLElement) => toggleTick(dataset.key ?? ""),
  async gather(event: PointerEvent, button: HTMLElement) {
    const command = commandSchema.safeParse(commandOf(button)).data;
    if (!command || isRepeat(event)) return;
    // Everyone must see the card to roll on it. It holds no roll yet, and each that comes keeps its own secrecy.
    await give("crew", [command], undefined, "public");
  },
};
