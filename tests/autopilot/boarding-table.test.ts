import { describe, expect, test } from "vitest";
import { proposalsView } from "../../src/presentation/autopilot/boarding-proposal.ts";
import { missionStage } from "../../src/presentation/autopilot/boarding-replay.ts";
import { boardingTrack, recordingOfMission } from "../../src/rules/autopilot/boarding-replay.ts";
import { boardingFight } from "../../src/rules/autopilot/boarding/matchup.ts";
import { playPhaseFor } from "../../src/rules/autopilot/boarding/orders.ts";
import { tacticianRules } from "../../src/rules/autopilot/boarding/phase.ts";
import { replayOf } from "../../src/rules/autopilot/replay.ts";
import { readyBattle } from "../../src/rules/campaign/ready-forces.ts";
import { seededDice } from "../../src/rules/core/dice.ts";

const BOTH = ["attacker", "defender"];
const GM = { id: "gm", isGm: true, owns: () => true, sees: () => true };

const fightOf = (type, terms = {}) =>
  boardingFight(readyBattle({ type, objective: "sabotage", ...terms }), seededDice(1));
const startOf = (type) => fightOf(type).next().value.battle;

describe("the computer's proposal", () => {
  const battle = startOf("boarding");
  const attackers = battle.squads.filter(({ side, status }) => side === "attacker" && status.place === "deck");

  test("draws each move from where its squad stands, and tells the other side's GM nothing", () => {
    const [{ strokes }] = proposalsView(battle, BOTH, []);
    expect(strokes.length).toBeGreaterThan(0);
    for (const { points } of strokes) expect(attackers.map(({ at }) => at)).toContainEqual(points[0]);
    expect(proposalsView(battle, ["defender"], [])).toMatchObject([{ lines: [], strokes: [] }]);
  });

  test("leaves a player's squad where it is, and the phase to that player", () => {
    const play = (spare) => {
      const { events } = tacticianRules.decide(battle, { ...playPhaseFor(battle, "attacker"), spare }, seededDice(1));
      const moved = events.flatMap((event) => (event.type === "moved" ? event.squad : []));
      return { moved, phase: tacticianRules.apply(battle, events).mission.phase };
    };
    const whole = play([]);
    const [spared] = whole.moved;
    const rest = play([spared]);
    expect([whole.phase, rest.phase]).toEqual(["shooting", "movement"]);
    expect(rest.moved).not.toContain(spared);
    expect(rest.moved.length).toBeGreaterThan(0);
    expect(JSON.stringify(proposalsView(battle, BOTH, [spared])[0].lines)).not.toContain(
      attackers.find(({ id }) => id === spared).name,
    );
  });
});

describe("a mission's replay", () => {
  const [first, ...phases] = fightOf("infiltration", { gmSide: "defender" });
  const recorded = (played) => JSON.parse(JSON.stringify(recordingOfMission("Deck", first.battle, played)));
  const stepsOf = (played) => {
    const replay = replayOf(boardingTrack, recorded(played));
    return replay.frames.map(missionStage(replay, GM));
  };

  test("ends on the mission's verdict, and is refused if its steps do not lead there", () => {
    const recording = recorded(phases);
    expect(replayOf(boardingTrack, recording).frames.at(-1).state.mission).toEqual(phases.at(-1).battle.mission);
    expect(replayOf(boardingTrack, { ...recording, steps: recording.steps.slice(0, -1) }).code).toBe("replayDiffers");
  });

  test("keeps a hidden squad from a GM who plays the other side, until the mission is over", () => {
    const scout = first.battle.squads.find(({ side, status }) => side === "attacker" && status.place === "deck");
    const { hidden } = phases[0].battle.squads.find(({ id }) => id === scout.id).status;
    expect(hidden).toBe(true);
    const [during, after] = [stepsOf(phases.slice(0, 1))[1], stepsOf(phases)[1]];
    expect(JSON.stringify([during.roster, during.lines, during.cues])).not.toMatch(`${scout.name}`);
    expect([during.map.traces, during.cues]).toEqual([[], []]);
    expect(after.roster.map(({ name }) => name)).toContain(scout.name);
    expect(after.map.traces[0].from).toEqual(scout.at);
  });
});
