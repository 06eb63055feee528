import type * as Transfer from "../documents/exchange/transfer.ts";
import { text } from "../documents/text.ts";
import { download } from "./forms/download.ts";
import { Panel } from "./forms/windows.ts";
import { templatePath } from "./templates.ts";

const EXPORTS = { scene: ["cmpgn", "rpmap", "json"], actor: ["rptok", "json"] } as const;
type Subject = keyof typeof EXPORTS;

/** How the latest import or export went. */
interface Outcome {
  readonly message: string;
  readonly failed?: boolean;
  readonly lost?: readonly Transfer.LostLine[];
  /** The first that an import made. */
  readonly scene?: { readonly id: string; readonly label: string };
}

/** More names than this are folded under their count. */
const NAMES_IN_A_LINE = 4;

const lostView = (lost: readonly Transfer.LostLine[] = []) =>
  lost.map(({ what, names }) =>
    names.length > NAMES_IN_A_LINE
      ? { line: text("exchange.lossLine", { what, names: String(names.length) }), folded: names }
      : { line: text("exchange.lossLine", { what, names: names.join(", ") }) },
  );

export class ExchangePage extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-exchange",
    window: { title: "DEIMOS.exchange.title", resizable: true },
    position: { width: 560 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      importFile(this: ExchangePage) {
        return this.#import();
      },
      async viewScene(this: ExchangePage) {
        await game.scenes.get(this.#outcome?.scene?.id ?? "")?.view();
      },
      exportFile(this: ExchangePage, _event: PointerEvent, { dataset }: HTMLElement) {
        return this.#export(dataset.subject === "scene" ? "scene" : "actor", dataset.kind);
      },
    },
  };

  static override PARTS = { body: { template: templatePath("exchange/page") } };

  #plan: Transfer.Plan | undefined;
  #outcome: Outcome | undefined;
  #busy = false;
  readonly #chosen: Record<string, string | undefined> = { scene: canvas.scene?.id ?? undefined };

  protected describe(): object {
    const row = (subject: Subject, documents: readonly { id: string | null; name: string }[]) => ({
      subject,
      label: text(`exchange.${subject}`),
      options: documents.map(({ id, name }) => ({ id, name, selected: id === this.#chosen[subject] })),
      kinds: EXPORTS[subject].map((kind) => ({ kind, subject, label: text(`exchange.kind.${kind}`) })),
    });
    return {
      plan: this.#plan && { ...this.#plan, lost: lostView(this.#plan.lost) },
      outcome: this.#busy
        ? { message: text("exchange.busy") }
        : this.#outcome && { ...this.#outcome, lost: lostView(this.#outcome.lost) },
      rows: [row("scene", game.scenes.contents), row("actor", game.actors.contents)],
    };
  }

  protected override async _onFirstRender(...args: Parameters<Panel["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    this.element.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) this.#chosen[target.name] = target.value;
      if (!(target instanceof HTMLInputElement)) return;
      void this.#read(target.files?.[0]);
      // Or picking the same file again would change nothing.
      target.value = "";
    });
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#read(event.dataTransfer?.files[0]);
    });
  }

  /** One job at a time. `failure` is the key of the sentence that says what a failure left behind. */
  async #run(
    name: string,
    failure: "notImported" | "notExported",
    job: (transfer: typeof Transfer) => Promise<Outcome | undefined>,
  ) {
    if (this.#busy) return;
    this.#busy = true;
    await this.render();
    let transfer: typeof Transfer | undefined;
    try {
      transfer = await import("../documents/exchange/transfer.ts");
      this.#outcome = await job(transfer);
    } catch (error) {
      const key = transfer && error instanceof transfer.HalfImported ? "halfImported" : failure;
      const cause = transfer?.causeOf(error) ?? String(error);
      this.#outcome = { failed: true, message: text(`exchange.${key}`, { name, cause }) };
    }
    this.#busy = false;
    await this.render();
    // A long plan can push it out of the window.
    if (this.#outcome) this.element.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" });
  }

  async #read(file: File | undefined): Promise<void> {
    if (!file) return;
    await this.#run(file.name, "notImported", async ({ planImport }) => {
      this.#plan = undefined;
      this.#plan = await planImport(file);
      return undefined;
    });
  }

  async #import(): Promise<void> {
    const plan = this.#plan;
    if (!plan) return;
    await this.#run(plan.fileName, "notImported", async () => {
      const made = await plan.carryOut();
      this.#plan = undefined;
      const scene = made?.id ? { id: made.id, label: text("exchange.view", { name: made.name }) } : undefined;
      if (scene) this.#chosen.scene = scene.id;
      return { message: text("exchange.imported", { name: plan.fileName }), lost: plan.lost, ...(scene && { scene }) };
    });
  }

  async #export(subject: Subject, wanted: string | undefined): Promise<void> {
    const id = this.element.querySelector<HTMLSelectElement>(`select[name=${subject}]`)?.value;
    const source = id && (subject === "scene" ? game.scenes.get(id) : game.actors.get(id));
    const kind = EXPORTS[subject].find((one) => one === wanted);
    if (!source || !kind) return void this.render();
    await this.#run(source.name, "notExported", async ({ exportFile }) => {
      const { file, lost } = await exportFile(source, kind);
      download(file);
      return { message: text("exchange.exported", { name: file.name }), lost };
    });
  }
}
