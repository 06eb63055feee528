import { addressOfSvg, pictureOf } from "../../documents/decks/picture.ts";
import { makeScene, type DeckUse } from "../../documents/decks/making.ts";
import { text } from "../../documents/text.ts";
import { HIGHEST_NEW_SEED } from "../../rules/core/dice.ts";
import { seedText } from "../../rules/decks/chance.ts";
import { makeDeck } from "../../rules/decks/make.ts";
import { DECK_SIZES, DECK_STYLES, type DeckSize, type DeckStyle } from "../../rules/decks/plan.ts";
import { isRepeat } from "../forms/controls.ts";
import { fieldFor, optionsOf, type Input, type Option } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { inTurn } from "../shipyard/writing.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";

const PREVIEW_PIXELS_PER_INCH = 20;
const INFESTATIONS = [0, 1, 2, 3] as const;

interface Request {
  readonly seed: string;
  readonly size: DeckSize;
  readonly style: DeckStyle | undefined;
  readonly infestation: number;
}

const newSeed = () => String(Math.ceil(HIGHEST_NEW_SEED * Math.random()));

function previewOf(request: Request) {
  const deck = makeDeck(request);
  return { request, deck, address: addressOfSvg(pictureOf(deck, PREVIEW_PIXELS_PER_INCH)) };
}

/** Shows the deck that a seed gives, and makes its scene. */
export class DeckMaker extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-deck-maker",
    window: { title: "DEIMOS.decks.maker.title" },
    position: { width: 620 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      another(this: DeckMaker) {
        this.#request = { ...this.#request, seed: newSeed() };
        void this.render();
      },
      forMission(this: DeckMaker, event: PointerEvent) {
        return this.#make(event, this.#withForces ? "readyMission" : "mission");
      },
      forExploring(this: DeckMaker, event: PointerEvent) {
        return this.#make(event, "exploration");
      },
    },
  };

  override readonly home = "centre";

  static override PARTS = { body: { template: templatePath("decks/maker") } };

  #request: Request = { seed: newSeed(), size: "medium", style: undefined, infestation: 0 };
  #withForces = true;
  #isMaking = false;
  #last: ReturnType<typeof previewOf> | undefined;

  /** The window is drawn again at every change in the world, and its deck only at a change of its own. */
  #preview() {
    if (this.#last?.request === this.#request) return this.#last;
    this.#forgetPreview();
    return (this.#last = previewOf(this.#request));
  }

  #forgetPreview(): void {
    if (this.#last) URL.revokeObjectURL(this.#last.address);
    this.#last = undefined;
  }

  async #make(event: PointerEvent, use: DeckUse): Promise<void> {
    if (isRepeat(event) || this.#isMaking) return;
    this.#isMaking = true;
    await inTurn(async () => {
      const scene = await makeScene(this.#preview().deck, use);
      await this.close();
      await scene.view();
      openTool(use === "exploration" ? "deimosExplore" : "deimosMission");
    });
    this.#isMaking = false;
  }

  protected describe(): object {
    const { request, deck, address } = this.#preview();
    const field = (path: keyof Request, options?: readonly Option[]) => ({
      ...fieldFor(text(`decks.maker.${path}`), request[path] ?? "", options),
      path,
    });
    const { width, height, plan } = deck;
    return {
      address,
      summary: text("decks.maker.summary", {
        style: text(`decks.style.${plan.style}`),
        count: plan.rooms.length,
        width,
        height,
      }),
      fields: [
        field("seed"),
        field("size", optionsOf(DECK_SIZES, "decks.size")),
        field("style", [{ value: "", label: text("decks.maker.anyStyle") }, ...optionsOf(DECK_STYLES, "decks.style")]),
        field("infestation", optionsOf(INFESTATIONS, "decks.infestation")),
      ],
      forces: { ...fieldFor(text("decks.maker.forces"), this.#withForces), path: "forces" },
    };
  }

  protected override save(input: Input): Promise<void> {
    const { value, dataset } = input;
    const changes: Readonly<Record<string, Partial<Request>>> = {
      seed: { seed: seedText(value) || newSeed() },
      size: { size: DECK_SIZES.find((size) => size === value) ?? this.#request.size },
      style: { style: DECK_STYLES.find((style) => style === value) },
      infestation: { infestation: Number(value) },
    };
    if (dataset.field === "forces") this.#withForces = "checked" in input && input.checked;
    else this.#request = { ...this.#request, ...changes[dataset.field ?? ""] };
    return Promise.resolve();
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    this.#forgetPreview();
  }
}
