import { documentAt } from "../../documents/foundry/untyped.ts";
import { houseRules } from "../../documents/house-rules.ts";
import { confirm } from "../../documents/orders.ts";
import { onChange } from "../../documents/refresh.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { combatOf, isShip, shipRefOfActor } from "../../documents/ship/ship-refs.ts";
import { fittedItemsOf } from "../../documents/ship/reading.ts";
import { catalogueOf, designOf, designsOf, gearIn, hullsFor } from "../../documents/shipyard/catalogue.ts";
import { loadCompendium, type Compendium } from "../../documents/shipyard/catalogue.ts";
import { fitPiece, isStock, rebuildOn } from "../../documents/shipyard/refit.ts";
import { text, warn, written } from "../../documents/text.ts";
import { closestTo, designOptions, shipyardView, type Design } from "../../presentation/shipyard/shipyard.ts";
import { ARCS } from "../../rules/ship/vocabulary.ts";
import { GEAR_KINDS, type GearKind } from "../../rules/shipyard/slots.ts";
import { trialOf } from "../../rules/shipyard/trials.ts";
import { confirmRemoval, isRepeat, presented } from "../forms/controls.ts";
import { fieldFor, fieldsOf, optionsOf, type Field, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { cancel, startTrial, stillAbout, trialView, type Trial } from "../autopilot/trial.ts";
import { inTurn } from "./writing.ts";

const TITLES = { weapons: "sheet.weapon.title", equipment: "sheet.equipment.title" } as const;

/** One visit of one ship to the yard. */
interface Visit {
  readonly uuid: string;
  readonly compendium: Compendium;
  /** The ship as it came, to test the refit against. */
  readonly before: readonly Design[];
  /** The ids of the designs chosen in the two lists. */
  readonly chosen: { hull?: string | undefined; opponent?: string | undefined };
  kind: GearKind;
  trial?: Trial | undefined;
}

function choiceOf(path: keyof Visit["chosen"], label: string, designs: readonly Design[], chosen: Design): Field {
  const options = designOptions(designs).map(({ value, label }) => ({ value, label: written(label) }));
  return { ...fieldFor(label, chosen.ship.id, options), path };
}

/** What the yard has to work with now, or undefined once the ship is gone or no longer this user's. */
function read(visit: Visit | undefined) {
  const actor = visit && documentAt(visit.uuid);
  if (!visit || !(actor instanceof Actor) || !isShip(actor) || !actor.isOwner) return undefined;
  const [design, hulls] = [designOf(actor), hullsFor(actor, visit.compendium)];
  const choose = <Each extends Design>(name: keyof Visit["chosen"], designs: readonly Each[]) => {
    visit.chosen[name] ??= (closestTo(design.ship, hulls) ?? designs[0])?.ship.id;
    return designs.find(({ ship }) => ship.id === visit.chosen[name]) ?? designs[0];
  };
  const opponents = [...hulls, ...visit.before];
  const [hull, opponent] = [choose("hull", hulls), choose("opponent", opponents)];
  const subject = JSON.stringify([design.ship, opponent?.ship, houseRules()]);
  const gear = { aboard: gearIn(fittedItemsOf(actor)), catalogue: catalogueOf(visit.compendium) };
  return { visit, actor, design, hulls, hull, opponents, opponent, subject, ...gear };
}

/** A ship's hull, slots and rating. Each change is made on the ship at once, as on its sheet. */
export class ShipyardPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-shipyard",
    window: { title: "DEIMOS.shipyard.title", resizable: true },
    position: { width: 780, height: 620 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      showKind: this.#showKind,
      fit: this.#fit,
      remove: this.#remove,
      useHull: this.#useHull,
      test: this.#test,
    },
  };

  static override PARTS = { body: { template: templatePath("shipyard/shipyard") } };

  override readonly home = "centre";

  #visit: Visit | undefined;

  async receive(actor: Actor.Implementation): Promise<void> {
    const compendium = await loadCompendium();
    if (this.#visit?.uuid !== actor.uuid) {
      cancel(this.#visit?.trial);
      const name = text("shipyard.before");
      const before = designsOf([actor]).map(({ img, ship }) => ({ name, img, ship }));
      this.#visit = { uuid: actor.uuid, compendium, before, chosen: {}, kind: "weapons" };
    }
    await this.render({ force: true });
  }

  /** The visit is that of the click, whichever ship the window shows by the time that its turn comes. */
  #change(event: PointerEvent, change: (yard: NonNullable<ReturnType<typeof read>>) => Promise<unknown>) {
    const visit = this.#visit;
    if (isRepeat(event)) return;
    void inTurn(async () => {
      const yard = read(visit);
      if (yard) await change(yard);
    });
  }

  static #showKind(this: ShipyardPanel, _event: PointerEvent, button: HTMLElement): void {
    if (this.#visit) this.#visit.kind = GEAR_KINDS.find((kind) => kind === button.dataset.show) ?? "weapons";
    void this.render();
  }

  static #fit(this: ShipyardPanel, event: PointerEvent, { dataset: { id } }: HTMLElement): void {
    this.#change(event, async ({ actor, catalogue }) => {
      const gear = catalogue.find(({ piece }) => piece.id === id);
      if (gear) await fitPiece(actor, gear);
    });
  }

  static #remove(this: ShipyardPanel, event: PointerEvent, { dataset: { id } }: HTMLElement): void {
    this.#change(event, async ({ aboard, catalogue }) => {
      const gear = aboard.find(({ piece }) => piece.id === id);
      if (gear && (isStock(gear, catalogue) || (await confirmRemoval(gear.name)))) await gear.item.delete();
    });
  }

  static #useHull(this: ShipyardPanel, event: PointerEvent): void {
    this.#change(event, async ({ visit, actor, design, hull }) => {
      if (!hull) return;
      if (combatOf(shipRefOfActor(actor))) return warn(text("shipyard.inFight"));
      const question = text("shipyard.hullQuestion", { name: design.name, hull: hull.name });
      if (await confirm(text("shipyard.useHull"), question))
        await rebuildOn(actor, hull, designsOf(visit.compendium.ships));
    });
  }

  static #test(this: ShipyardPanel, event: PointerEvent): void {
    const yard = attempt(() => read(this.#visit));
    if (isRepeat(event) || yard instanceof Refused || !yard?.opponent) return;
    const { visit, design, opponent, subject } = yard;
    if (visit.trial?.status === "running") return cancel(visit.trial);
    const redraw = () => void (this.rendered && this.render());
    visit.trial = startTrial(subject, trialOf([design.ship], [opponent.ship], houseRules()), redraw);
    redraw();
  }

  protected override async save(input: Input): Promise<void> {
    const { field } = input.dataset;
    if (field !== "hull" && field !== "opponent") return super.save(input);
    if (this.#visit) this.#visit.chosen[field] = input.value;
  }

  protected describe(): object {
    const yard = read(this.#visit);
    if (!yard) return { problem: text("shipyard.notOwned") };
    const { visit, actor, design, hulls, hull, opponents, opponent, aboard, catalogue } = yard;
    const view = shipyardView(design.ship, visit.kind, aboard, catalogue);
    const trial = (visit.trial = stillAbout(visit.trial, yard.subject));
    const mountOf = (id: string) => {
      const item = actor.items.get(id);
      return item?.type === "weapon" && fieldsOf(item)("system.mount", text("piece.mount"), optionsOf(ARCS, "arcName"));
    };
    return {
      ...presented({ ...view, aboard: view.aboard.map((row) => ({ ...row, mount: mountOf(row.id) })) }),
      name: design.name,
      img: design.img,
      kinds: GEAR_KINDS.map((id) => ({ id, label: text(TITLES[id]), isChosen: id === visit.kind })),
      hull: hull && choiceOf("hull", text("ship.hull"), hulls, hull),
      opponent: opponent && choiceOf("opponent", text("shipyard.opponent"), opponents, opponent),
      trial: trial && opponent && trialView(trial, (side) => (side === "friendly" ? design : opponent).name),
    };
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    cancel(this.#visit?.trial);
    this.#visit = undefined;
  }
}

let panel: ShipyardPanel | undefined;
onChange(() => void (panel?.rendered && panel.render()));

export function showShipyard(actor: Actor.Implementation): Promise<void> {
  return (panel ??= new ShipyardPanel()).receive(actor);
}
