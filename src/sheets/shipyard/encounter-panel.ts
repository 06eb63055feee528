import { fleetsOn } from "../../documents/autopilot/game.ts";
import { orderOf } from "../../documents/autopilot/standing-orders.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { loadCompendium, type Compendium } from "../../documents/shipyard/catalogue.ts";
import { placeEnemies, samplesOf } from "../../documents/shipyard/encounter.ts";
import { inform, text, warn } from "../../documents/text.ts";
import { say } from "../../presentation/core/text.ts";
import { encounterView } from "../../presentation/shipyard/encounter.ts";
import { isInPlay } from "../../rules/ship/standing.ts";
import { deploy } from "../../rules/shipyard/deployment.ts";
import { DIFFICULTIES, proposeEncounter, shipsOf, type Difficulty } from "../../rules/shipyard/encounter.ts";
import { ratingOf } from "../../rules/shipyard/rating.ts";
import { rehearsalOf } from "../../rules/shipyard/trials.ts";
import { isRepeat, presented } from "../forms/controls.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { cancel, startTrial, stillAbout, trialView, type Trial } from "../autopilot/trial.ts";
import { inTurn } from "./writing.ts";

interface Wish {
  difficulty: Difficulty;
  seed: number;
  countsPresent: boolean;
}

/** The proposal for the scene in view, or undefined if the players have nothing there to fight with. */
function proposalFor(compendium: Compendium, { countsPresent, ...wish }: Wish) {
  const { scene } = canvas;
  const { battle, shipRefs } = fleetsOn(scene);
  const ships = Object.values(battle.ships).filter((ship) => isInPlay(battle, ship));
  const [players, enemies] = [
    ships.filter(({ side }) => side === "friendly"),
    ships.filter(({ side }) => side === "hostile"),
  ];
  if (!scene || !players.some((ship) => ratingOf(ship) > 0)) return undefined;
  const [samples, present] = [samplesOf(compendium), countsPresent ? enemies : []];
  const request = { ...wish, players, present, samples: samples.map(({ ship }) => ship), space: battle.space };
  const encounter = proposeEncounter(request);
  const orders = new Map(shipRefs.map((shipRef) => [shipRef.id, orderOf(shipRef)]));
  const subject = JSON.stringify([battle, encounter.force, countsPresent]);
  return { scene, battle, enemies, samples, request, encounter, orders, subject };
}

type Proposal = NonNullable<ReturnType<typeof proposalFor>>;

function deployed({ battle, request, encounter }: Proposal) {
  const ships = deploy(battle, request.players, shipsOf(encounter.force));
  if (!ships) warn(text("shipyard.encounter.noRoom"));
  return ships;
}

/** "Build an encounter". It changes nothing in the world until its force is placed. */
export class EncounterPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-encounter",
    window: { title: "DEIMOS.shipyard.encounter.title" },
    position: { width: 360 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      choose: this.#choose,
      countPresent: this.#countPresent,
      another: this.#another,
      check: this.#check,
      place: this.#place,
    },
  };

  static override PARTS = { body: { template: templatePath("shipyard/encounter") } };

  #compendium: Compendium = { gear: [], ships: [] };
  readonly #wish: Wish = { difficulty: "fair", seed: 0, countsPresent: true };
  #trial: Trial | undefined;
  #isPlacing = false;

  static async load(): Promise<EncounterPanel> {
    const panel = new EncounterPanel();
    panel.#compendium = await loadCompendium();
    return panel;
  }

  get #proposal(): Proposal | undefined {
    const proposal = attempt(() => proposalFor(this.#compendium, this.#wish));
    return proposal instanceof Refused ? undefined : proposal;
  }

  #amend(change: Partial<Wish>): void {
    Object.assign(this.#wish, change);
    void this.render();
  }

  static #choose(this: EncounterPanel, _event: PointerEvent, button: HTMLElement): void {
    this.#amend({ difficulty: DIFFICULTIES.find((each) => each === button.dataset.id) ?? "fair", seed: 0 });
  }

  static #countPresent(this: EncounterPanel): void {
    this.#amend({ countsPresent: !this.#wish.countsPresent, seed: 0 });
  }

  static #another(this: EncounterPanel): void {
    this.#amend({ seed: this.#wish.seed + 1 });
  }

  static #check(this: EncounterPanel, event: PointerEvent): void {
    if (isRepeat(event)) return;
    if (this.#trial?.status === "running") return cancel(this.#trial);
    const proposal = this.#proposal;
    const newcomers = proposal && deployed(proposal);
    if (!proposal || !newcomers) return;
    const { battle, request, orders, subject } = proposal;
    const redraw = () => void (this.rendered && this.render());
    const matchup = rehearsalOf(battle, [...request.players, ...request.present, ...newcomers], orders);
    this.#trial = startTrial(subject, matchup, redraw);
    redraw();
  }

  static async #place(this: EncounterPanel, event: PointerEvent): Promise<void> {
    const proposal = isRepeat(event) || this.#isPlacing ? undefined : this.#proposal;
    const ships = proposal && deployed(proposal);
    if (!proposal || !ships?.length) return;
    const models = shipsOf(proposal.encounter.force);
    const newcomers = ships.flatMap((ship, index) =>
      proposal.samples.filter((sample) => sample.ship.id === models[index]?.id).map((sample) => ({ sample, ship })),
    );
    this.#isPlacing = true;
    await inTurn(async () => {
      await placeEnemies(proposal.scene, newcomers);
      inform(say("shipyard.encounter.placed", { count: newcomers.length }));
    });
    this.#isPlacing = false;
  }

  protected describe(): object {
    const proposal = proposalFor(this.#compendium, this.#wish);
    const trial = (this.#trial = stillAbout(this.#trial, proposal?.subject ?? ""));
    if (!proposal) return { problem: text("shipyard.encounter.noPlayers") };
    const { request, encounter, samples, enemies } = proposal;
    return {
      ...presented(encounterView(request, encounter, samples, enemies)),
      trial: trial && trialView(trial, (side) => say(`autopilot.side.${side === "friendly" ? side : "hostile"}`)),
    };
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    cancel(this.#trial);
    this.#trial = undefined;
  }
}
