import { dataOf, invoke, required, textOf, type Data } from "../core/data.ts";
import { labelFrom } from "../core/i18n.ts";
import { element, safeHtml } from "../page/dom.ts";
import { words } from "../page/words.ts";
import { ApplicationV2 } from "./application.ts";
import { FormDataExtended } from "./form-data.ts";

const readForm = (_event: Event, button: HTMLButtonElement): Data =>
  new FormDataExtended(required(button.form, "The dialog's form")).object;

/** Each kind of dialog resolves to null when it is closed unanswered. */
export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = { id: "dialog-{id}", classes: ["dialog"], window: { minimizable: false } };

  #buttons: Data[] = [];
  #answer: (value: unknown) => void = () => undefined;

  static #wait(config: Data, buttons: Data[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const dialog = new DialogV2(config);
      dialog.#buttons = buttons;
      dialog.#answer = resolve;
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, ...config }: Data = {}): Promise<unknown> {
    return DialogV2.#wait(config, [
      { action: "yes", label: words.yes, callback: () => true, ...dataOf(yes) },
      { action: "no", label: words.no, callback: () => false, default: true, ...dataOf(no) },
    ]);
  }

  static prompt({ ok, ...config }: Data = {}): Promise<unknown> {
    return DialogV2.#wait(config, [{ action: "ok", label: words.confirm, default: true, ...dataOf(ok) }]);
  }

  static input({ ok, ...config }: Data = {}): Promise<unknown> {
    return DialogV2.prompt({ ...config, ok: { callback: readForm, ...dataOf(ok) } });
  }

  override async _renderHTML(): Promise<void> {}

  override _replaceHTML(_result: unknown, holder: HTMLElement): void {
    const { content } = this.options;
    const body = element("div.dialog-content", {}, content instanceof Node ? content : safeHtml(textOf(content)));
    const buttons = this.#buttons.map(({ action, label, default: autofocus }) =>
      element("button", { type: "submit", "data-action": action, autofocus }, labelFrom(textOf(label))),
    );
    const onsubmit = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const { action, callback } =
        this.#buttons.find((button) => button.action === event.submitter?.dataset.action) ?? {};
      this.#answer((callback ? await invoke(callback, undefined, event, event.submitter, this) : null) ?? action);
      await this.close();
    };
    holder.replaceChildren(
      element("form.dialog-form", { onsubmit }, body, element("footer.form-footer", {}, ...buttons)),
    );
  }

  override async _onRender(): Promise<void> {
    this.element?.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  override _onClose(): void {
    this.#answer(null);
  }
}

/** A small form for the page's own questions. */
export async function askFor(title: string, fields: [label: string, field: HTMLElement][]): Promise<Data | null> {
  const content = element("div", {}, ...fields.map(([label, field]) => element("label.form-group", {}, label, field)));
  fields[0]?.[1].setAttribute("autofocus", "");
  const answer = await DialogV2.input({ window: { title }, position: { width: 380 }, content });
  return answer === null ? null : dataOf(answer);
}

export async function askToConfirm(title: string, question: string): Promise<boolean> {
  return (await DialogV2.confirm({ window: { title }, content: element("p", {}, question) })) === true;
}
