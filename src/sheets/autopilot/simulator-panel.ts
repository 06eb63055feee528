import { playersSquads } from "../../documents/autopilot/boarding-turns.ts";
import { fleetsOn } from "../../documents/autopilot/game.ts";
import { castOf } from "../../documents/autopilot/recordings.ts";
import { orderOf } from "../../documents/autopilot/standing-orders.ts";
import { viewedMission } from "../../documents/boarding/reading.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { readCombinedBattle } from "../../documents/mass/reading.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { shipRefOfToken } from "../../documents/ship/ship-refs.ts";
import { refusalText, text } from "../../documents/text.ts";
import { actorAt } from "../../documents/viewer.ts";
import { recordingOfMission } from "../../rules/autopilot/boarding-replay.ts";
import { boardingFight, boardingMatchup, PATIENCE, type PlayedPhase } from "../../rules/autopilot/boarding/matchup.ts";
import { massMatchup } from "../../rules/autopilot/commander.ts";
import { SIDES } from "../../rules/autopilot/orders.ts";
import { recordingOf, type Heading } from "../../rules/autopilot/replay.ts";
import type { PortableMatchup } from "../../rules/autopilot/setups.ts";
import { shipFight, shipMatchup, type PlayedTurn } from "../../rules/autopilot/ship-matchup.ts";
import { ROUND_LIMIT } from "../../rules/autopilot/simulation.ts";
import { isUnderWay } from "../../rules/boarding/mission.ts";
import { otherSide, SIDES as FORCES } from "../../rules/boarding/vocabulary.ts";
import { seededDice, type Dice } from "../../rules/core/dice.ts";
import { SIDES as COLOURS } from "../../rules/mass/vocabulary.ts";
import { isInPlay, standingOf } from "../../rules/ship/standing.ts";
import { breather } from "../breather.ts";
import { isRepeat } from "../forms/controls.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { battlesUnderWay } from "./commander.ts";
import { watch } from "./replay-panel.ts";
import { cancel, startTrial, trialView, type Trial } from "./trial.ts";

/** A fight of the table's, copied as it stands so that it can be simulated while play goes on. */
interface TableMatchup extends PortableMatchup {
  readonly name: string;
  /** The players' side. */
  readonly ours: string;
  readonly labelOf: (side: string) => string;
  /** Whether objectives decide it. */
  readonly isScored?: boolean;
  /** What is said of how it is played, in place of the usual hint. */
  readonly hint?: string;
  /** Plays it once for the replay window. */
  readonly record?: (dice: Dice) => Generator<unknown, Heading>;
}

/** A simulation knows its sides only as text. */
function labelling<Side extends string>(sides: readonly Side[], labelOf: (side: Side) => string) {
  const labels = new Map<string, string>(sides.map((side) => [side, labelOf(side)]));
  return (side: string) => labels.get(side) ?? side;
}

function sceneMatchup(): TableMatchup | undefined {
  if (!canvas.scene?.tokens.some((token) => !!shipRefOfToken(token))) return undefined;
  const { shipRefs, battle, sides } = fleetsOn(canvas.scene);
  const entries = shipRefs.flatMap((shipRef) => {
    const [side, ship] = [sides.get(shipRef.id), battle.ships[shipRef.id]];
    const isComing = ship && (isInPlay(battle, ship) || standingOf(battle, ship) === "waiting");
    return side && isComing ? { ship: shipRef.id, side, order: orderOf(shipRef) } : [];
  });
  const matchup = shipMatchup(battle, entries);
  if (matchup.sides.length < 2) return undefined;
  const nameOfSide = (side: string) => battle.objectives?.sides.find((terms) => terms.side === side)?.name;
  const heading = { name: canvas.scene.name, cast: castOf(shipRefs) };
  return {
    ...matchup,
    sides: SIDES,
    name: heading.name,
    ours: "friendly",
    labelOf: labelling(SIDES, (side) => nameOfSide(side) || text(`autopilot.side.${side}`)),
    isScored: battle.objectives !== undefined,
    *record(dice) {
      const turns: PlayedTurn[] = [];
      for (const turn of shipFight(battle, entries, dice)) yield turns.push(turn);
      return recordingOf(heading, battle, turns);
    },
  };
}

/** The players' side is the one where they run or own a unit, or else blue, where friendly tokens are mustered. */
function battleMatchup(item: Item.Implementation): TableMatchup | undefined {
  const combined = readCombinedBattle(item);
  const matchup = massMatchup(combined);
  const ours = combined.battle.forces.find(({ id, player }) => player || actorAt(id)?.hasPlayerOwner)?.side ?? "blue";
  if (matchup.sides.length < 2) return undefined;
  return { ...matchup, name: item.name, ours, labelOf: labelling(COLOURS, (side) => text(`mass.side.${side}`)) };
}

/** The players' side is the one that the GM does not play, or else the one where they have more squads. */
function missionMatchup(): TableMatchup | Refused | undefined {
  const viewed = viewedMission();
  if (!viewed || viewed instanceof Refused) return viewed;
  const { scene, battle } = viewed;
  const matchup = boardingMatchup(battle);
  if ("refusal" in matchup) return new Refused(matchup.refusal);
  const [{ gmSide, stage }, owned] = [battle.mission, playersSquads(battle)];
  const defenders = battle.squads.filter(({ id, side }) => side === "defender" && owned.includes(id));
  const usual = 2 * defenders.length > owned.length ? "defender" : "attacker";
  // A mission played on to its end would show where the other side's hidden squads are now.
  const keepsSecrets = sidesOf(scene).length < FORCES.length && isUnderWay(stage);
  function* record(dice: Dice) {
    const phases: PlayedPhase[] = [];
    for (const phase of boardingFight(battle, dice)) yield phases.push(phase);
    return recordingOfMission(scene.name, phases[0]?.battle ?? battle, phases.slice(1));
  }
  return {
    ...matchup,
    name: scene.name,
    ours: gmSide === "neutral" ? usual : otherSide(gmSide),
    labelOf: labelling(FORCES, (side) => text(`boarding.side.${side}`)),
    hint: text("autopilot.simulator.missionHint", { round: PATIENCE }),
    ...(!keepsSecrets && { record }),
  };
}

/** The scene's mission, or else a mass battle that is being fought on it, or its ships, or any mass battle under way. */
function matchupInHand(): TableMatchup {
  const mission = missionMatchup();
  if (mission && !(mission instanceof Refused)) return mission;
  const battles = battlesUnderWay().reverse();
  const isHere = (item: Item.Implementation) =>
    readCombinedBattle(item).battle.forces.some(({ id }) => canvas.scene?.tokens.some(({ uuid }) => uuid === id));
  const firstOf = (items: readonly Item.Implementation[]) => items.flatMap((item) => battleMatchup(item) ?? [])[0];
  const matchup = firstOf(battles.filter(isHere)) ?? sceneMatchup() ?? mission ?? firstOf(battles);
  if (!matchup) throw new Refused({ code: "oneSide" });
  if (matchup instanceof Refused) throw matchup;
  return matchup;
}

/** "How hard is this fight?" It starts when it opens, stops when it closes, and changes nothing in the world. */
export class SimulatorPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-simulator",
    window: { title: "DEIMOS.autopilot.simulator.title" },
    position: { width: 360 },
    actions: { ...Panel.DEFAULT_OPTIONS.actions, toggle: this.#toggle, watchOne: this.#watchOne },
  };

  static override PARTS = { body: { template: templatePath("autopilot/simulator") } };

  #trial: Trial<TableMatchup> | Refused | undefined;
  #watched = 0;

  get #started(): Trial<TableMatchup> | undefined {
    return this.#trial instanceof Refused ? undefined : this.#trial;
  }

  static #toggle(this: SimulatorPanel, event: PointerEvent): void {
    if (isRepeat(event)) return;
    if (this.#started?.status === "running") cancel(this.#started);
    else this.#trial = undefined;
    void this.render();
  }

  static async #watchOne(this: SimulatorPanel): Promise<void> {
    const [fight, breathe] = [this.#started?.matchup.record?.(seededDice(++this.#watched)), breather()];
    for (let turn = fight?.next(); turn && this.#trial; turn = fight?.next()) {
      if (turn.done) return watch(turn.value);
      await breathe();
    }
  }

  #start(): Trial<TableMatchup> | Refused {
    const matchup = attempt(matchupInHand);
    return matchup instanceof Refused ? matchup : startTrial(matchup.name, matchup, () => void this.render());
  }

  protected describe(): object {
    const trial = (this.#trial ??= this.#start());
    if (trial instanceof Refused) return { problem: refusalText(trial.refusal) };
    const { name, labelOf, ours, isScored, record } = trial.matchup;
    const hint = trial.matchup.hint ?? text("autopilot.simulator.hint", { rounds: ROUND_LIMIT });
    return {
      name,
      trial: trialView(trial, labelOf, ours),
      hint: isScored ? `${text("autopilot.simulator.scored")} ${hint}` : hint,
      canWatch: trial.status !== "running" && record !== undefined,
    };
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    cancel(this.#started);
    this.#trial = undefined;
  }
}
