import { order } from "../../documents/boarding/orders.ts";
import { currentView, readableView, type View } from "../../documents/boarding/reading.ts";
import { freeHand } from "../../documents/boarding/hand-moves.ts";
import { prepareScene } from "../../documents/boarding/scene.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { confirm } from "../../documents/orders.ts";
import { announceChange } from "../../documents/refresh.ts";
import { Refused } from "../../documents/refusals.ts";
import { actorAt } from "../../documents/sight.ts";
import { refusalText, warn } from "../../documents/text.ts";
import { issueText } from "../../documents/validation.ts";
import { generatorsIn, hasStratagem, type Squad } from "../../rules/boarding/battle.ts";
import { marksOf } from "../../rules/boarding/deck.ts";
import { termsSchema } from "../../rules/boarding/mission.ts";
import { deckProblems, listProblems, pointsOfSide, stratagemsAllowed } from "../../rules/boarding/muster.ts";
import { DUTIES, MISSIONS, OBJECTIVES, SIDES, STRATAGEMS, type Side } from "../../rules/boarding/vocabulary.ts";
import { fieldFor, fieldsOf, labelOf, optionsOf, valueOf, type Input, type Option } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { offer } from "./choices.ts";
import { markersOf } from "./marker-view.ts";
import { phasesView, proceedHere } from "./phases.ts";
import { say } from "./words.ts";

function termsView({ battle: { mission } }: View) {
  const field = (key: keyof typeof termsSchema.shape, options?: readonly Option[]) => ({
    ...fieldFor(say(`terms.${key}`), mission[key], options),
    path: key,
  });
  const atSetup = [
    field("type", optionsOf(MISSIONS, "boarding.mission")),
    field("objective", optionsOf(OBJECTIVES, "boarding.objective")),
    field("points"),
  ];
  return [
    ...(mission.stage === "setup" ? atSetup : []),
    field("gmSide", optionsOf(["neutral", ...SIDES], "boarding.side")),
    ...(mission.type === "raid" ? [field("raidTurns")] : []),
    field("lighting"),
  ];
}

function dutiesView({ battle }: View, squad: Squad) {
  const [actor, { type, objective, stage }] = [actorAt(squad.id), battle.mission];
  const applies = {
    vanguard: type === "infiltration" || (type === "raid" && squad.side === "defender"),
    held: type === "boarding" && squad.side === "defender",
    chief: objective === "assassination" && squad.role === "hq",
    marksmen: squad.duties.marksmen || hasStratagem(battle, squad.side, "marksmen"),
  };
  if (stage !== "setup" || !actor?.isOwner) return [];
  const field = (duty: string) => fieldsOf(actor)(`system.duties.${duty}`, say(`duty.${squad.side}.${duty}`));
  return DUTIES.filter((duty) => applies[duty]).map(field);
}

function forceView(view: View, side: Side) {
  const { battle } = view;
  const [chosen, isSetup] = [battle.mission.stratagems[side], battle.mission.stage === "setup"];
  const button = (stratagem: string, stratagems: typeof chosen, sign: string) => {
    const name = say(`stratagem.${stratagem}`);
    return offer(
      view,
      { type: "choose", side, stratagems },
      `${sign}${name}`,
      `${name}\n${say(`stratagemHint.${stratagem}`)}`,
    );
  };
  return {
    title: say(`side.${side}`),
    points: say("board.points", { points: pointsOfSide(battle, side), limit: battle.mission.points }),
    allowed: say("board.stratagems", { chosen: chosen.length, limit: stratagemsAllowed(battle) }),
    chosen: chosen.map((each, index) => ({
      ...button(each, chosen.toSpliced(index, 1), isSetup ? "× " : ""),
      pressed: true,
    })),
    others: isSetup ? STRATAGEMS.map((each) => button(each, [...chosen, each], "+ ")) : [],
    squads: battle.squads
      .filter((squad) => squad.side === side)
      .map((squad) => ({ name: squad.name, markers: markersOf(squad), duties: dutiesView(view, squad) })),
    problems: isSetup ? listProblems(battle, side).map(refusalText) : [],
  };
}

function factsOf({ scene, battle }: View): string[] {
  const { objective, type, wrecked, score, signals, firstBlood, stage } = battle.mission;
  const sensors = { chosen: signals.length, limit: marksOf(battle.deck, "sensor").length };
  const facts = [
    objective === "sabotage" && say("board.wrecked", { chosen: wrecked.length, limit: generatorsIn(battle).length }),
    objective === "assassination" && say("board.score", { score }),
    type !== "boarding" && sidesOf(scene).includes("defender") && say("board.signals", sensors),
    type === "boarding" && firstBlood > 0 && say("board.firstBlood", { round: firstBlood }),
  ];
  return stage === "setup" ? [] : facts.filter((fact) => fact !== false);
}

function boardView(view: View) {
  const { type, objective, stage } = view.battle.mission;
  const [sides, { isGM }] = [sidesOf(view.scene), game.user];
  const mayExtract = type === "raid" && sides.includes("attacker");
  const endings = [
    ...(mayExtract ? [offer(view, { type: "extract", side: "attacker" }, say("board.extract"))] : []),
    ...(isGM
      ? (["startClock", "conclude"] as const).map((each) => offer(view, { type: each }, say(`board.${each}`)))
      : []),
  ];
  return {
    title: `${say(`mission.${type}`)} · ${say(`objective.${objective}`)}`,
    brief: `${say(`missionHint.${type}`)} ${say(`objectiveHint.${objective}`)}`,
    turn: phasesView(view),
    terms: isGM ? termsView(view) : [],
    facts: factsOf(view),
    problems: isGM && stage === "setup" ? deckProblems(view.battle).map(refusalText) : [],
    forces: sides.map((side) => forceView(view, side)),
    endings: stage === "play" ? endings : [],
    isRunning: isGM && stage !== "setup",
    isFreeHand: freeHand.isOn,
  };
}

/** The mission from its terms to its verdict. Each user sees the forces of their own side. */
export class MissionBoard extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-mission",
    window: { title: "DEIMOS.boarding.board.title" },
    position: { width: 560 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      proceed: proceedHere,
      prepare: () => canvas.scene && prepareScene(canvas.scene),
      freeHand() {
        freeHand.isOn = !freeHand.isOn;
        announceChange();
      },
      async reset() {
        const { scene } = canvas;
        if (scene && (await confirm(say("board.reset"), say("board.resetQuestion"))))
          await order(scene, { type: "reset" });
      },
    },
  };

  static override PARTS = { body: { template: templatePath("boarding/board") } };

  protected describe(): object {
    const view = currentView();
    if (view && !(view instanceof Refused)) return boardView(view);
    return {
      problem: refusalText(view?.refusal ?? { code: "boarding.noMission" }),
      mayPrepare: game.user.isGM && !view,
    };
  }

  protected override async save(input: Input): Promise<void> {
    if (input.dataset.document) return super.save(input);
    const [view, typed] = [readableView(), valueOf(input)];
    if ("problem" in typed) return warn(typed.problem);
    const terms = termsSchema.safeParse({ ...view?.battle.mission, [input.dataset.field ?? ""]: typed.value });
    const [issue] = terms.error?.issues ?? [];
    if (issue) warn(issueText(issue, labelOf(input)));
    else if (view && terms.data) await order(view.scene, { type: "setTerms", terms: terms.data });
  }
}
