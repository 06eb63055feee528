import { importAdventure, showToAll } from "../../documents/campaign/foundry.ts";
import { text, warn } from "../../documents/text.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";

const FIRST_ADVENTURE = "advDescent000000";
const SECOND_ADVENTURE = "advRoom000000000";
/** The welcome scene that Foundry itself puts in a new world. */
const WELCOME_SCENE = "NUEDEFAULTSCENE0";

/** The characters that the latest import lacked, on their way into the world. */
let crewAdded = Promise.resolve();

/** Imports an adventure, and opens its first scene and its journal. Tells whether the GM went through with it. */
async function begin(adventure: string): Promise<boolean> {
  const documents = await importAdventure(adventure);
  await crewAdded;
  const [scene] = documents.filter((each) => each instanceof Scene).sort((one, other) => one.sort - other.sort);
  const sheet = documents.find((each) => each instanceof JournalEntry)?.sheet;
  if (scene) await showToAll(scene);
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render({ force: true });
  return documents.length > 0;
}

function reportFailure(error: unknown): void {
  console.warn("Déimos: the adventure could not be imported", error);
  warn(text("campaign.adventure.failed"));
}

class AdventureOffer extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-adventure",
    window: { title: "DEIMOS.campaign.adventure.title" },
    position: { width: 700 },
    actions: { ...Panel.DEFAULT_OPTIONS.actions, begin: this.#beginFirst, beginSecond: this.#beginSecond },
  };

  static override PARTS = { body: { template: templatePath("campaign/adventure") } };

  #isImporting = false;

  static async #beginFirst(this: AdventureOffer): Promise<void> {
    await this.#begin(FIRST_ADVENTURE);
  }

  static async #beginSecond(this: AdventureOffer): Promise<void> {
    await this.#begin(SECOND_ADVENTURE);
  }

  async #begin(adventure: string): Promise<void> {
    if (this.#isImporting) return;
    this.#isImporting = true;
    try {
      if (await begin(adventure)) await this.close();
    } catch (error) {
      reportFailure(error);
    } finally {
      this.#isImporting = false;
    }
  }

  protected describe(): object {
    return {};
  }
}

export function registerAdventure(): void {
  game.settings.registerMenu("deimos", "adventure", {
    name: "DEIMOS.campaign.adventure.title",
    label: "DEIMOS.campaign.adventure.open",
    hint: "DEIMOS.campaign.adventure.both",
    icon: "fa-solid fa-book-open",
    type: AdventureOffer,
    restricted: true,
  });
  Hooks.on("importAdventure", (_adventure, _options, created, updated) => {
    const actors = [created.Actor ?? [], updated.Actor ?? []].flat();
    crewAdded = import("../../documents/campaign/ready-crew.ts")
      .then(({ addReadyCrew }) => addReadyCrew(FIRST_ADVENTURE, actors))
      .catch(reportFailure);
  });
  Hooks.once("ready", () => {
    const isNewWorld = game.actors.size === 0 && !game.scenes.some(({ id }) => id !== WELCOME_SCENE);
    if (game.user.isGM && isNewWorld) void new AdventureOffer().render({ force: true });
  });
}
