import { readCharacter } from "../../documents/crew/characters.ts";
import { selectShip } from "../../documents/ship/controls.ts";
import { shipRefAt } from "../../documents/ship/ship-refs.ts";
import { text } from "../../documents/text.ts";
import type * as Characters from "../../rules/crew/characters.ts";
import type { Character } from "../../rules/crew/story.ts";
import { APPROACHES, type Approach, type Approaches } from "../../rules/crew/vocabulary.ts";
import { isRepeat } from "../forms/controls.ts";
import { edit } from "../forms/saving.ts";
import { ActorWindow, ItemWindow } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";
import { VOYAGE_ACTIONS } from "../voyage/actions.ts";
import type * as Rolling from "./rolling.ts";
import { CREW_TABS } from "./tabs.ts";

// These load with the first sheet's view, so that its buttons act at once, and in the order of the clicks.
let rolling: typeof Rolling | undefined;
let characters: typeof Characters | undefined;

function editTraits({ document }: CrewSheet, change: (traits: Character["traits"]) => object[]): Promise<unknown> {
  return edit(document, () => ({ "system.traits": change(readCharacter(document).traits) }), text("tab.traits"));
}

export class CrewSheet extends ActorWindow {
  static override DEFAULT_OPTIONS = {
    ...ActorWindow.DEFAULT_OPTIONS,
    position: { width: 580, height: 720 },
    actions: {
      ...ActorWindow.DEFAULT_OPTIONS.actions,
      ...VOYAGE_ACTIONS,
      tick: (event: PointerEvent, button: HTMLElement) => rolling?.TICK_ACTIONS.tick(event, button),
      openContest: (event: PointerEvent, button: HTMLElement) => rolling?.TICK_ACTIONS.openContest(event, button),
      rate: this.#rate,
      async roll(this: CrewSheet, event: PointerEvent, button: HTMLElement) {
        const chosen = button.closest<HTMLElement>("[data-approach]")?.dataset.approach;
        const approach = APPROACHES.find((each) => each === chosen);
        if (approach && !isRepeat(event)) await rolling?.rollApproach(this.document, approach);
      },
      async setLevel(this: CrewSheet, _event: PointerEvent, { dataset }: HTMLElement) {
        await edit(this.document, () => ({ [`system.${dataset.level}`]: Number(dataset.value) }));
      },
      async addTrait(this: CrewSheet, _event: PointerEvent, { dataset: { kind } }: HTMLElement) {
        await editTraits(this, (traits) => [...traits, { id: foundry.utils.randomID(), kind, name: "", bonus: 1 }]);
      },
      async removeTrait(this: CrewSheet, event: PointerEvent, { dataset }: HTMLElement) {
        if (!isRepeat(event)) await editTraits(this, (traits) => traits.filter(({ id }) => id !== dataset.id));
      },
      openStation(_event: PointerEvent, { dataset: { ship } }: HTMLElement) {
        const shipRef = ship && shipRefAt(ship);
        if (shipRef) selectShip(shipRef);
      },
      async becomeNpc(this: CrewSheet, event: PointerEvent) {
        if (!isRepeat(event)) await (await import("./new-npc.ts")).becomeNpc(this.document);
      },
      // With no scene there are no token controls, and the crew game needs no map.
      openBoard: () => openTool("deimosCrew"),
    },
  };

  /** Narrow, it still shows all that a roll needs. Short, it would not. */
  readonly narrowest = 420;

  static override PARTS = { body: { template: templatePath("crew/sheet") } };

  /** The deal being tried out, and the approach rated last, which the next swap leaves alone. */
  #draft: { readonly approaches: Approaches; readonly last?: Approach } | undefined;

  static #rate(this: CrewSheet, _event: PointerEvent, { dataset }: HTMLElement): void {
    const approach = APPROACHES.find((each) => each === dataset.approach);
    if (!approach || !this.#draft || !characters) return;
    const { approaches, last } = this.#draft;
    this.#draft = {
      approaches: characters.dealtWith(approaches, approach, Number(dataset.rating), last),
      last: approach,
    };
    void this.render();
  }

  protected override async _onDropItem(_event: DragEvent, item: Item.Implementation): Promise<null> {
    await (await import("../../documents/ship/gear.ts")).dropGear(this.document, item);
    this.chosenTab = "carried";
    void this.render();
    return null;
  }

  protected async describe(): Promise<object> {
    const loaded = await Promise.all([
      import("./sheet-view.ts"),
      import("./rolling.ts"),
      import("../../rules/crew/characters.ts"),
    ]);
    const [{ crewView }] = loaded;
    [, rolling, characters] = loaded;
    const draftOr = (suggested: () => Approaches) => (this.#draft ??= { approaches: suggested() }).approaches;
    return crewView(this.document, this.tabsOf(CREW_TABS), draftOr);
  }
}

export class ThreatSheet extends ItemWindow {
  static override PARTS = { body: { template: templatePath("item") } };

  protected async describe(): Promise<object> {
    const item = this.document;
    if (!item.testUserPermission(game.user, "OBSERVER")) return {};
    return { fields: (await import("./sheet-view.ts")).threatFields(item) };
  }
}
