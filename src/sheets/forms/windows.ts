import { asTemplateContext } from "../../documents/foundry/untyped.ts";
import { onChange } from "../../documents/refresh.ts";
import { Refused } from "../../documents/refusals.ts";
import { refusalText, text, warn, written } from "../../documents/text.ts";
import type { Home } from "../../presentation/core/placement.ts";
import { sayUnder, type KeyUnder } from "../../presentation/core/text.ts";
import { loadAllPartials } from "../templates.ts";
import { press } from "./controls.ts";
import type * as Editing from "./editing.ts";
import { fieldsOf, type Input } from "./fields.ts";
import { watchKeys } from "./keyboard.ts";
import type { Placeable } from "./placing.ts";
import type * as Notes from "./notes.ts";
import { saveField, type Editable } from "./saving.ts";
import { dragShortcut } from "./shortcuts.ts";

// The three kinds of window that the system's own derive from. Each draws one template from what `describe` gives.

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
const { ActorSheetV2, ItemSheetV2 } = foundry.applications.sheets;

const SHEET_OPTIONS = { classes: ["deimos"], window: { resizable: true }, form: { submitOnChange: true } };

// Foundry needs these classes at the start, but only a window that is drawn needs the code that keeps it up to date.
let editing: typeof Editing | undefined;
let notes: typeof Notes | undefined;

/** The placing too is loaded before a window shows, so that it is never seen to jump. */
async function loadForWindows(): Promise<void> {
  [editing, notes] = await Promise.all([
    import("./editing.ts"),
    import("./notes.ts"),
    import("./placing.ts"),
    loadAllPartials(),
  ]);
}

/** Foundry's picker answers a click on the image itself, which the keyboard cannot reach. */
function pickImage(_event: PointerEvent, button: HTMLElement): void {
  button.querySelector("img")?.click();
}

/** The browser's own file field is hidden, since it speaks the browser's language. */
function pickFile(this: { element: HTMLElement }): void {
  this.element.querySelector<HTMLElement>("input[type=file]")?.click();
}

/**
 * What a template is given: the view, or the `problem` that keeps it from being read. Foundry's own context is left to
 * modules, since its keys, such as `fields`, would show through wherever a view leaves one of its own out.
 */
async function contextOf(describe: () => object | Promise<object>, top: object = {}): Promise<never> {
  await loadForWindows();
  try {
    return asTemplateContext({ ...top, ...(await describe()) });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return asTemplateContext({ ...top, problem: refusalText(error.refusal) });
  }
}

/** What every sheet is given. The `sheet-top` partial shows its share even of a document that cannot be read. */
async function topOf({ document, isEditable }: { readonly document: Editable; readonly isEditable: boolean }) {
  await loadForWindows();
  const notice = document.pack && text(isEditable ? "sheet.inCompendium" : "sheet.inLockedCompendium");
  const name = fieldsOf(document)("name", text("sheet.name"));
  return { name, img: document.img, editable: isEditable, notice, notes: await notes?.notesView(document, isEditable) };
}

async function setUp(window: Placeable & { render(): unknown }, save: (input: Input) => Promise<void>): Promise<void> {
  editing?.watchFields(window.element, save, () => window.render());
  watchKeys(window.element);
  window.element.addEventListener("dragstart", dragShortcut);
  (await import("./placing.ts")).keepOutOfTheWay(window);
}

/** Foundry ignores a drop on a sheet that its user may not edit, which would leave them wondering. */
function explainDrops(sheet: ActorWindow): void {
  sheet.element.addEventListener("dragover", (event) => sheet.isEditable || event.preventDefault());
  sheet.element.addEventListener("drop", (event) => {
    if (sheet.isEditable) return;
    event.preventDefault();
    const { pack, token, name } = sheet.document;
    warn(pack ? text("sheet.inLockedCompendium") : text("gear.notOwned", { name: token?.name ?? name }));
  });
}

// @ts-ignore The types run out of depth on whichever mixed-in class the compiler meets first.
class ActorSheetBase extends HandlebarsApplicationMixin(ActorSheetV2) {}
class ItemSheetBase extends HandlebarsApplicationMixin(ItemSheetV2) {}
class PanelBase extends HandlebarsApplicationMixin(ApplicationV2) {}

/** A sheet also shows what other documents hold, such as whose turn it is or who has a +3. */
onChange(() => {
  for (const window of foundry.applications.instances.values()) {
    if (window instanceof ActorWindow && window.rendered) void window.render();
  }
});

export abstract class ActorWindow extends ActorSheetBase {
  static override DEFAULT_OPTIONS = { ...SHEET_OPTIONS, actions: { press, pickImage, showTab: this.#showTab } };

  readonly home: Home = "centre";

  /** The tab that shows, or will at the next rendering. With none chosen it is the first. */
  chosenTab: string | undefined;

  static #showTab(this: ActorWindow, _event: PointerEvent, button: HTMLElement): void {
    this.chosenTab = button.dataset.show;
    void this.render();
  }

  /** Foundry needs a sheet's class at the start, so a sheet imports its view here. */
  protected abstract describe(): Promise<object>;

  protected tabsOf(ids: readonly KeyUnder<"tab">[]) {
    const open = ids.find((id) => id === this.chosenTab) ?? ids[0];
    const list = ids.map((id) => ({ id, label: written(sayUnder("tab")(id)), selected: id === open }));
    return { open, list, label: list.find(({ selected }) => selected)?.label };
  }

  protected override async _preparePartContext() {
    return contextOf(() => this.describe(), await topOf(this));
  }

  protected override _replaceHTML(...args: Parameters<ActorSheetBase["_replaceHTML"]>): void {
    const saveLostDraft = notes?.keepingDraft(args[1], this.document);
    if (!editing?.morphParts(args[0], args[1])) super._replaceHTML(...args);
    saveLostDraft?.();
  }

  override close(...args: Parameters<ActorSheetBase["close"]>) {
    return super.close(...args).finally(notes?.keepingDraft(this.element, this.document));
  }

  protected override async _onFirstRender(...args: Parameters<ActorSheetBase["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    await setUp(this, (input) => saveField(input, this.document));
    notes?.watchNotes(this.element, this.document);
    explainDrops(this);
  }

  /** Foundry would keep a copy of the item, which no sheet but a ship's shows. */
  protected override _onDropItem(_event: DragEvent, _item: Item.Implementation): Promise<null> {
    warn(text("gear.shipsOnly"));
    return Promise.resolve(null);
  }

  protected override async _onRender(...args: Parameters<ActorSheetBase["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    // Foundry disables every button for someone who may only look, but they may look at every tab and item.
    for (const tab of this.element.querySelectorAll("[data-show], [data-look]")) tab.removeAttribute("disabled");
  }
}

export abstract class ItemWindow extends ItemSheetBase {
  static override DEFAULT_OPTIONS = { ...SHEET_OPTIONS, position: { width: 440 }, actions: { pickImage } };

  readonly home: Home = "centre";

  protected abstract describe(): object | Promise<object>;

  protected override async _preparePartContext() {
    return contextOf(() => this.describe(), await topOf(this));
  }

  protected override _replaceHTML(...args: Parameters<ItemSheetBase["_replaceHTML"]>): void {
    const saveLostDraft = notes?.keepingDraft(args[1], this.document);
    if (!editing?.morphParts(args[0], args[1])) super._replaceHTML(...args);
    saveLostDraft?.();
  }

  override close(...args: Parameters<ItemSheetBase["close"]>) {
    return super.close(...args).finally(notes?.keepingDraft(this.element, this.document));
  }

  protected override async _onFirstRender(...args: Parameters<ItemSheetBase["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    await setUp(this, (input) => saveField(input, this.document));
    notes?.watchNotes(this.element, this.document);
  }
}

/** A window that belongs to no one document. */
export abstract class Panel extends PanelBase {
  static override DEFAULT_OPTIONS = { classes: ["deimos"], actions: { press, pickFile } };

  readonly home: Home = "corner";

  protected abstract describe(): object;

  protected save(input: Input): Promise<void> {
    return saveField(input);
  }

  protected override _preparePartContext() {
    return contextOf(() => this.describe());
  }

  protected override _replaceHTML(...args: Parameters<PanelBase["_replaceHTML"]>): void {
    if (!editing?.morphParts(args[0], args[1])) super._replaceHTML(...args);
  }

  protected override async _onFirstRender(...args: Parameters<PanelBase["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    await setUp(this, (input) => this.save(input));
  }

  /** A panel is drawn again at every change, which may have brought the selected token under it. */
  protected override async _onRender(...args: Parameters<PanelBase["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    (await import("./placing.ts")).adjust(this);
  }
}

export async function openSheet(document: Editable | undefined): Promise<void> {
  if (document?.sheet instanceof ApplicationV2) await document.sheet.render({ force: true });
}

/** How each of our sheets is offered in Foundry's list of sheets. */
export const SHEET_CHOICE = { makeDefault: true, label: "DEIMOS.sheet.label" };
