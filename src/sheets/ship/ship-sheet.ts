import { seatsOf } from "../../documents/ship/manning.ts";
import { systemOf } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { actorAt } from "../../documents/viewer.ts";
import { shipSchema, type ShipData } from "../../rules/ship/schema.ts";
import { confirmRemoval, isRepeat, presented } from "../forms/controls.ts";
import { isInput } from "../forms/fields.ts";
import { edit } from "../forms/saving.ts";
import { ActorWindow, ItemWindow, openSheet } from "../forms/windows.ts";
import { openShipyard } from "../shipyard/register.ts";
import { templatePath } from "../templates.ts";
import { VOYAGE_ACTIONS } from "../voyage/actions.ts";

const TABS = ["figures", "gear", "damage", "seats", "layout", "hold", "log", "notes"] as const;
const TABS_WITHOUT_HOLD = TABS.filter((tab) => tab !== "hold" && tab !== "log");

const edits = () => import("./sheet-edits.ts");

function itemOf({ document }: ShipSheet, button: HTMLElement): Item.Implementation | undefined {
  const id = button.closest<HTMLElement>("[data-item-id]")?.dataset.itemId;
  return id === undefined ? undefined : document.items.get(id);
}

function editLayout({ document }: ShipSheet, change: (ship: ShipData) => ShipData["compartments"]): Promise<unknown> {
  const update = () => ({ "system.compartments": change(systemOf(document, shipSchema)) });
  return edit(document, update, text("sheet.compartments"));
}

export class ShipSheet extends ActorWindow {
  static override DEFAULT_OPTIONS = {
    ...ActorWindow.DEFAULT_OPTIONS,
    position: { width: 640, height: 640 },
    actions: {
      ...ActorWindow.DEFAULT_OPTIONS.actions,
      ...VOYAGE_ACTIONS,
      async tick(event: PointerEvent, button: HTMLElement) {
        (await import("../crew/rolling.ts")).TICK_ACTIONS.tick(event, button);
      },
      async strike(this: ShipSheet, event: PointerEvent, { dataset: { id } }: HTMLElement) {
        if (id && !isRepeat(event)) await (await edits()).strikeLine(this.document, id);
      },
      async addItem(this: ShipSheet, event: PointerEvent, { dataset }: HTMLElement) {
        if (isRepeat(event)) return;
        const type = dataset.type === "weapon" ? "weapon" : "equipment";
        const [item] = await this.document.createEmbeddedDocuments("Item", [{ type, name: text(`sheet.${type}.new`) }]);
        await openSheet(item);
      },
      async openItem(this: ShipSheet, _event: PointerEvent, button: HTMLElement) {
        await openSheet(itemOf(this, button));
      },
      async removeItem(this: ShipSheet, event: PointerEvent, button: HTMLElement) {
        const item = itemOf(this, button);
        if (item && !isRepeat(event) && (await confirmRemoval(item.name))) await item.delete();
      },
      async shipyard(this: ShipSheet) {
        await openShipyard(this.document);
      },
      async seat(this: ShipSheet, event: PointerEvent, button: HTMLElement) {
        if (isRepeat(event)) return;
        const chosen = button.closest("[data-station]")?.querySelector("[data-part]");
        await (await edits()).takeSeat(this.document, isInput(chosen) ? actorAt(chosen.value) : undefined, button);
      },
      async unseat(this: ShipSheet, event: PointerEvent, { dataset }: HTMLElement) {
        const others = () => seatsOf(this.document).filter(({ character }) => character !== dataset.character);
        if (!isRepeat(event)) await edit(this.document, () => ({ "system.seats": others() }));
      },
      async link(this: ShipSheet) {
        if (this.#isLinking) return;
        this.#isLinking = true;
        const ship = await (await edits()).linkShip(this.document).finally(() => (this.#isLinking = false));
        if (!ship || ship === this.document) return;
        await this.close();
        await openSheet(ship);
      },
      async addCompartment(this: ShipSheet, event: PointerEvent) {
        if (isRepeat(event)) return;
        const { withCompartment } = await import("../../rules/ship/layout.ts");
        await editLayout(this, (ship) => withCompartment(ship, foundry.utils.randomID()));
      },
      async removeCompartment(this: ShipSheet, event: PointerEvent, { dataset }: HTMLElement) {
        if (dataset.id && !isRepeat(event)) await (await edits()).removeCompartment(this.document, dataset.id);
      },
      async toggleNeighbour(this: ShipSheet, _event: PointerEvent, { dataset: { id, other } }: HTMLElement) {
        const { withNeighboursToggled } = await import("../../rules/ship/layout.ts");
        if (id && other) await editLayout(this, (ship) => withNeighboursToggled(ship, id, other));
      },
    },
  };

  static override PARTS = { body: { template: templatePath("ship/sheet") } };

  #isLinking = false;

  protected override async _onDropActor(event: DragEvent, actor: Actor.Implementation): Promise<null> {
    if (this.isEditable) await (await edits()).takeSeat(this.document, actor, event.target);
    return null;
  }

  protected override async _onDropItem(_event: DragEvent, item: Item.Implementation): Promise<null> {
    await (await edits()).dropGear(this.document, item, this.chosenTab === "hold");
    return null;
  }

  protected async describe(): Promise<object> {
    const [{ shipView }, voyage] = await Promise.all([
      import("./sheet-view.ts"),
      import("../voyage/views.ts"),
      edits(),
    ]);
    const view = shipView(this.document);
    if (view.isLimited) return presented(view);
    const hasHold = voyage.showsHold(this.document);
    const pages = this.tabsOf(hasHold ? TABS : TABS_WITHOUT_HOLD);
    return {
      ...presented({ ...view, pages }, { game: "ship" }),
      stow: hasHold && pages.open === "gear" ? voyage.stowButtons(this.document) : {},
      hold: pages.open === "hold" && voyage.holdView(this.document),
      logbook: pages.open === "log" && voyage.logView(this.document),
    };
  }

  protected override async _onFirstRender(...args: Parameters<ActorWindow["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    this.element.addEventListener("keydown", (await edits()).enterOnKey);
  }

  protected override async _onRender(...args: Parameters<ActorWindow["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    // Foundry disables the buttons of a user who may not edit the ship, though they may be of its crew.
    const controls = this.element.querySelectorAll("[data-command], .voyage :is([data-part], [data-key])");
    for (const control of controls) control.removeAttribute("disabled");
  }
}

/** A weapon's or a piece of equipment's sheet. */
export class PieceSheet extends ItemWindow {
  static override PARTS = { body: { template: templatePath("item") } };

  protected async describe(): Promise<object> {
    const item = this.document;
    if (!item.testUserPermission(game.user, "OBSERVER") && !item.pack) return {};
    return (await import("./piece-view.ts")).pieceView(item);
  }
}
