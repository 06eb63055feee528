import { dataOf, listOf, required, staticOf, textListOf, textOf, type Data } from "../core/data.ts";
import { deepClone } from "../core/utils.ts";
import type { ApplicationV2 } from "./application.ts";
import { loadTemplates, renderTemplate } from "./templates.ts";

function parsePart(id: string, html: string): HTMLElement {
  const holder = document.createElement("div");
  holder.innerHTML = html;
  const root = holder.firstElementChild;
  if (holder.children.length !== 1 || !(root instanceof HTMLElement)) {
    throw new Error(`The part "${id}" must have exactly one root element, not ${holder.children.length}`);
  }
  root.dataset.applicationPart = id;
  return root;
}

function selectorOf(focused: Element | null): string | undefined {
  if (focused?.id) return `#${CSS.escape(focused.id)}`;
  const name = focused?.getAttribute("name");
  return name ? `${focused?.tagName}[name="${CSS.escape(name)}"]` : undefined;
}

const within = (part: HTMLElement, selector: string): Element | null =>
  selector === "" ? part : part.querySelector(selector);

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2): typeof ApplicationV2 {
  return class HandlebarsApplication extends Base {
    static PARTS: Data = {};
    #parts: Data = {};

    _configureRenderParts(_options: Data): Data {
      return deepClone(dataOf(staticOf(this, "PARTS")));
    }

    override _configureRenderOptions(options: Data): void {
      super._configureRenderOptions(options);
      this.#parts = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#parts);
    }

    async _preparePartContext(partId: string, context: Data, _options: Data): Promise<Data> {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    override async _renderHTML(context: Data, options: Data): Promise<Data> {
      const rendered: Data = {};
      for (const id of textListOf(options.parts)) {
        const part = dataOf(required(this.#parts[id], `The part "${id}"`));
        await loadTemplates(textListOf(part.templates));
        const html = await renderTemplate(textOf(part.template), await this._preparePartContext(id, context, options));
        rendered[id] = parsePart(id, html);
      }
      return rendered;
    }

    /** A part that is no longer rendered stays on the page, as in Foundry. */
    override _replaceHTML(result: unknown, content: HTMLElement, _options: Data): void {
      for (const [id, next] of Object.entries(dataOf(result))) {
        if (!(next instanceof HTMLElement)) continue;
        const prior = content.querySelector<HTMLElement>(`[data-application-part="${id}"]`);
        const state: Data = {};
        if (prior) {
          this._preSyncPartState(id, next, prior, state);
          prior.replaceWith(next);
          this._syncPartState(id, next, prior, state);
        } else content.append(next);
      }
    }

    /** Focus and scroll are kept; typed text and the caret are not. */
    _preSyncPartState(partId: string, _next: HTMLElement, prior: HTMLElement, state: Data): void {
      state.focus = selectorOf(prior.contains(document.activeElement) ? document.activeElement : null);
      state.scrollPositions = textListOf(dataOf(this.#parts[partId]).scrollable).map((selector) => {
        const scrolled = within(prior, selector);
        return { selector, top: scrolled?.scrollTop, left: scrolled?.scrollLeft };
      });
    }

    _syncPartState(_partId: string, next: HTMLElement, _prior: HTMLElement, state: Data): void {
      if (typeof state.focus === "string") next.querySelector<HTMLElement>(state.focus)?.focus();
      for (const { selector, top, left } of listOf(state.scrollPositions).map(dataOf)) {
        within(next, textOf(selector))?.scrollTo(Number(left), Number(top));
      }
    }
  };
}
