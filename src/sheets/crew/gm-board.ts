import { threatItems } from "../../documents/crew/characters.ts";
import { documentAt } from "../../documents/foundry/untyped.ts";
import { text } from "../../documents/text.ts";
import type { Story } from "../../rules/crew/story.ts";
import { MILESTONE_SIZES } from "../../rules/crew/vocabulary.ts";
import { confirmRemoval, isRepeat } from "../forms/controls.ts";
import { fieldsOf } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { companionsIn, crewChoice, personOf, wholeStory } from "./company.ts";
import { contestView, CREW_ACTIONS } from "./contest-view.ts";
import { costlyMoves, fateMoves, storyMoves, type Move } from "./moves.ts";
import { threatFields } from "./threat-sheet.ts";
import { threatTicks } from "./ticks.ts";

const TICKS_OWNER = "board";

function crewRows(story: Story) {
  return companionsIn(story).map((character) => {
    const { id, name, fate, milestones } = character;
    const moves = fate === "alive" ? costlyMoves(id) : fateMoves(id, fate);
    return {
      ...personOf(character, milestones.length > 0 ? [text("milestone.pending")] : []),
      choices: moves.map(({ command, label }) => crewChoice(story, command, label, `${name}, ${label}`)),
    };
  });
}

/** The GM's side of the crew game: moves at any time, threats, contests and milestones. */
export class GmBoard extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-crew-board",
    window: { title: "DEIMOS.crewBoard.title", resizable: true },
    position: { width: 620, height: 660 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      ...CREW_ACTIONS,
      async addThreat(event: PointerEvent) {
        if (!isRepeat(event)) await Item.implementation.create({ type: "threat", name: text("threat.new") });
      },
      async removeThreat(_event: PointerEvent, { dataset }: HTMLElement) {
        const item = documentAt(dataset.threat ?? "");
        if (item instanceof Item && (await confirmRemoval(item.name))) await item.delete();
      },
    },
  };

  static override PARTS = { body: { template: templatePath("crew/board") } };

  protected describe(): object {
    const story = wholeStory();
    const choiceOf = ({ command, label }: Move) => crewChoice(story, command, label);
    // A new id at each drawing, so that one press declares one milestone however often it arrives.
    const milestone = foundry.utils.randomID();
    return {
      crew: crewRows(story),
      moves: storyMoves().map(choiceOf),
      threats: threatItems().map((item) => ({
        uuid: item.uuid,
        name: fieldsOf(item)("name", text("sheet.name")),
        fields: threatFields(item),
        remove: text("sheet.remove", { name: item.name }),
      })),
      contest: contestView(story, TICKS_OWNER),
      against: threatTicks(story, TICKS_OWNER),
      milestones: MILESTONE_SIZES.map((size) =>
        choiceOf({ label: text(`milestone.${size}`), command: { type: "declareMilestone", milestone, size } }),
      ),
    };
  }
}
