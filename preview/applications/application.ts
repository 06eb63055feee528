import { createQueue } from "../core/activity.ts";
import { classChain, dataOf, invoke, listOf, required, staticOf, textOf, type Data } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { labelFrom } from "../core/i18n.ts";
import { strictInstances } from "../core/strict.ts";
import { element } from "../page/dom.ts";
import { FormDataExtended } from "./form-data.ts";
import { buildFrame, place, raise, type Frame } from "./frame.ts";
import { describeTabs, inheritedOptions, showTab } from "./options.ts";

/** `foundry.applications.instances`. */
export const openApplications = new Map<string, ApplicationV2>();

let lastNumber = 0;

export class ApplicationV2 {
  static DEFAULT_OPTIONS: Data = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", minimizable: true, contentTag: "section", contentClasses: [] },
    actions: {},
    form: { submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };
  static TABS: Data = {};

  readonly options: Data;
  readonly position: Data;
  tabGroups: Data = {};
  readonly #number = ++lastNumber;
  readonly #queue = createQueue();
  #root: HTMLElement | null = null;
  #frame: Frame | null = null;
  #rendered = false;

  constructor(options: Data = {}) {
    this.options = Object.freeze(inheritedOptions(this, options));
    this.position = { ...dataOf(this.options.position) };
  }

  get id(): string {
    return textOf(this.options.id).replace("{id}", String(this.#number));
  }

  get title(): string {
    return labelFrom(textOf(dataOf(this.options.window).title));
  }

  get element(): HTMLElement | null {
    return this.#root;
  }

  get form(): HTMLFormElement | null {
    return this.#root instanceof HTMLFormElement ? this.#root : null;
  }

  /** False while a render is under way, as in Foundry. */
  get rendered(): boolean {
    return this.#rendered;
  }

  render(options: Data | boolean = {}): Promise<this> {
    return this.#queue(() => this.#render(typeof options === "boolean" ? { force: options } : { ...options }));
  }

  async #render(options: Data): Promise<this> {
    const first = this.#root === null;
    if (first && !options.force) return this;
    options.isFirstRender = first;
    this.#rendered = false;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    const result = await this._renderHTML(context, options);
    const root = (this.#root ??= this.#createRoot());
    const { title, content } = required(this.#frame, "The frame");
    this._replaceHTML(result, content, options);
    if (first) this._insertElement(root);
    // The title is set once: a later render changes it only when asked to.
    const newTitle = dataOf(options.window).title ?? (first ? this.title : undefined);
    if (title && newTitle !== undefined) title.textContent = textOf(newTitle);
    openApplications.set(this.id, this);
    this.#rendered = true;
    if (first || options.position) this.setPosition(dataOf(options.position));
    if (options.force && title) raise(root);
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", root, context, options);
    return this;
  }

  #callHooks(prefix: string, ...args: unknown[]): void {
    for (const link of classChain(this).reverse())
      Hooks.callAll(prefix + textOf(Reflect.get(link, "name")), this, ...args);
  }

  #createRoot(): HTMLElement {
    const root = element([this.options.tag, ...listOf(this.options.classes)].join("."), { id: this.id });
    this.#frame = buildFrame(root, this.options, (position) => this.setPosition(position));
    root.addEventListener("click", (event) => this.#onClick(event));
    if (root instanceof HTMLFormElement) {
      root.autocomplete = "off";
      root.addEventListener("submit", (event) => void this._onSubmitForm(dataOf(this.options.form), event));
      root.addEventListener("change", (event) => this._onChangeForm(dataOf(this.options.form), event));
    }
    return root;
  }

  #onClick(event: MouseEvent): unknown {
    const target = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-action]") : null;
    if (!target) return;
    const { action = "", tab = "", group = "" } = target.dataset;
    if (action === "close") return this.close();
    if (action === "tab") return this.changeTab(tab, group);
    const entry = dataOf(this.options.actions)[action];
    return entry ? invoke(dataOf(entry).handler ?? entry, this, event, target) : this._onClickAction(event, target);
  }

  close(options: Data = {}): Promise<this> {
    return this.#queue(() => {
      if (!this.#root) return this;
      this.#root.remove();
      this.#root = null;
      this.#rendered = false;
      openApplications.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
      return this;
    });
  }

  setPosition(position: Data = {}): Data {
    Object.assign(this.position, position);
    if (dataOf(this.options.window).positioned) place(required(this.#root, "The window to position"), this.position);
    return this.position;
  }

  bringToFront(): void {
    if (this.#root) raise(this.#root);
  }

  changeTab(tab: string, group: string): void {
    showTab(required(this.#root, "The window"), tab, group);
    this.tabGroups[group] = tab;
  }

  _prepareTabs(group: string): Data {
    const config = dataOf(dataOf(staticOf(this, "TABS"))[group]);
    return describeTabs(group, config, (this.tabGroups[group] ??= config.initial));
  }

  async _prepareContext(_options: Data): Promise<Data> {
    const [group, ...others] = Object.keys(dataOf(staticOf(this, "TABS")));
    return group && others.length === 0 ? { tabs: this._prepareTabs(group) } : {};
  }

  async _onSubmitForm(config: Data, event: Event): Promise<void> {
    event.preventDefault();
    const form = required(this.form, "The form");
    if (config.handler) await invoke(config.handler, this, event, form, new FormDataExtended(form));
    if (config.closeOnSubmit) await this.close();
  }

  _onChangeForm(config: Data, event: Event): void {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }

  _insertElement(root: HTMLElement): void {
    document.getElementById(root.id)?.remove();
    document.body.append(root);
  }

  _onClickAction(_event: MouseEvent, _target: HTMLElement): void {}
  _configureRenderOptions(_options: Data): void {}
  async _preRender(_context: Data, _options: Data): Promise<void> {}
  async _onFirstRender(_context: Data, _options: Data): Promise<void> {}
  async _onRender(_context: Data, _options: Data): Promise<void> {}
  _onClose(_options: Data): void {}

  async _renderHTML(_context: Data, _options: Data): Promise<unknown> {
    throw new Error(`${this.constructor.name} must implement _renderHTML`);
  }

  _replaceHTML(_result: unknown, _content: HTMLElement, _options: Data): void {
    throw new Error(`${this.constructor.name} must implement _replaceHTML`);
  }
}

strictInstances("ApplicationV2", ApplicationV2);
