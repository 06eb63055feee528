import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { DIST, ROOT } from "../../scripts/paths.ts";
import { matchupOf } from "../../src/rules/autopilot/scenario-matchup.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { folderWith } from "./folders.ts";

const COMMAND = [join(ROOT, packageJson.bin.deimos), "simulate"];
const simulate = (...args) => spawnSync(process.execPath, [...COMMAND, ...args], { encoding: "utf8" });

function fileOf(contents) {
  return join(
    folderWith({ "fight.json": typeof contents === "string" ? contents : JSON.stringify(contents) }),
    "fight.json",
  );
}

/** Two actors of a type, with nothing but their defaults: a ship then has no weapon. */
const scenarioOf = (type, tokens, scene = {}) => ({
  format: 1,
  actors: [{ id: "one", type }],
  scenes: [
    {
      id: "scene",
      ...scene,
      tokens: tokens.map((token, index) => ({ id: `t${index}`, actor: "one", x: index, ...token })),
    },
  ],
});
const TWO_SIDES = [{ side: "us" }, { side: "them" }];

describe("deimos simulate", () => {
  test("prints the same JSON for the same seed, and nothing else", () => {
    const [one, again] = [1, 2].map(() => simulate("corvette-duel", "--runs", "10", "--seed", "4", "--json"));
    expect(one).toMatchObject({ status: 0, stderr: "", stdout: again.stdout });
    const report = JSON.parse(one.stdout);
    expect(Object.keys(report)).toEqual(["runs", "wins", "draws", "medianRounds"]);
    expect([report.runs, report.wins.blue + report.wins.red + report.draws]).toEqual([10, 10]);
  });

  test("plays a file's mass battle under the file's names for the sides", () => {
    const scenario = scenarioOf("mass", [...TWO_SIDES, { side: "them" }, { side: "them" }, { side: "them" }]);
    const { wins } = JSON.parse(simulate(fileOf(scenario), "--runs", "20", "--json").stdout);
    expect(Object.keys(wins)).toEqual(["us", "them"]);
    expect(wins.them).toBeGreaterThanOrEqual(18);
  });

  test("calls a fight that cannot end a draw, and states the limit and the uncertainty", () => {
    const { stdout } = simulate(fileOf(scenarioOf("ship", TWO_SIDES)), "--runs", "2");
    // Wilson's lower bound for 2 of 2 is 2 / (2 + 1.96²).
    expect(stdout).toMatch(/draws +2 +100\.0% +\(34\.2% to 100\.0%\)[^]*after round 100/);
  });

  test.each([
    [() => ["no-such-duel"], /no such file.*corvette-duel/],
    [() => ["corvette-duel", "--runs", "1.5"], /--runs.*whole number/],
    [
      () => [fileOf(scenarioOf("squad", [{}], { flags: { mission: {} } }))],
      /tokens holds no squad whose side is "attacker"/,
    ],
    [() => [fileOf("{")], /not valid JSON/],
    [() => [fileOf(scenarioOf("ship", [{ altitude: 9 }]))], /scenes\[0\]\.tokens\[0\]\.altitude/],
    [
      () => [fileOf(scenarioOf("ship", [{ side: "us" }, { side: "us" }]))],
      /scenes\[0\]\.tokens\[\]\.side must name at least two/,
    ],
  ])("refuses bad input with its cause and no stack trace (%#)", (args, cause) => {
    const { status, stdout, stderr } = simulate(...args());
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("lets no name in a file steer the terminal, in a result or in an error", () => {
    const played = simulate(fileOf(scenarioOf("mass", [{ side: "\u001b[2Jus" }, { side: "them" }])), "--runs", "1");
    expect(played.stdout).toContain("\n [2Jus");
    expect(simulate(fileOf({ format: 1, "\u001b[2Jname": "" })).stderr).toContain(":  [2Jname is not a field");
  });

  test("gives the same result on any number of threads", () => {
    const [one, three] = ["1", "3"].map((count) => simulate("pitched-battle", "--runs", "60", "--threads", count));
    expect(one.stdout).toContain("Wins in 60 runs");
    expect(three.stdout).toBe(one.stdout);
  });

  test.skipIf(process.platform === "win32")("shows its estimate on a terminal, and prints it on Ctrl+C", async () => {
    const asTerminal = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
    const child = spawn(process.execPath, [...asTerminal, ...COMMAND, "pitched-battle", "--runs", "100000", "--json"]);
    let [stdout, stderr] = ["", ""];
    child.stdout.on("data", (chunk) => (stdout += chunk));
    child.stderr.on("data", (chunk) => (stderr += chunk));
    while (!/░ \d+\/100000 {2}\d+ s left {2}blue wins [\d.]+% to [\d.]+%/.test(stderr))
      await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([130, null]);
    const { runs } = JSON.parse(stdout);
    expect(stderr).toContain(`Cancelled after ${runs} of 100000 runs`);
    expect(simulate("pitched-battle", "--runs", String(runs), "--json").stdout).toBe(stdout);
  });
});

describe("a scenario's fight", () => {
  const fightIn = (scenario) => matchupOf(parseScenario(scenario));
  const battleOf = (...forces) => ({
    format: 1,
    actors: ["a", "b"].map((id) => ({ id, type: "mass" })),
    items: [{ id: "battle", type: "battle", system: { forces } }],
  });

  test.each([
    ["corvette-duel", "Corvette", "Corvette"],
    ["interceptor-duel", "Interceptor", "Interceptor"],
    ["frigate-duel", "Frigate", "Frigate"],
    ["cruiser-duel", "Cruiser", "Cruiser"],
    ["squadron-duel", "Squadron", "Squadron"],
    ["cruiser-hunt", "Corvette,Corvette,Squadron", "Cruiser"],
    ["pitched-battle", expect.stringMatching(/infantry,.*archers/i), expect.stringMatching(/cavalry,.*militia/i)],
  ])("is found in the sample %s, between the compendiums' actors", (name, blue, red) => {
    const sample = JSON.parse(readFileSync(join(DIST, `cli/samples/${name}.json`), "utf8"));
    const nameOf = ({ actor }) => sample.actors.find(({ id }) => id === actor).name;
    const lineOf = (side) => String(sample.scenes[0].tokens.filter((token) => token.side === side).map(nameOf));
    expect(fightIn(sample).sides).toEqual(["blue", "red"]);
    expect(["blue", "red"].map(lineOf)).toEqual([blue, red]);
  });

  test.each(["ship", "mass"])("has one side for every way of typing its name, among actors of the type %s", (type) => {
    const sides = ["Équipe bleue", "red", "équipe\u00a0 BLEUE ", "Équipe bleue".normalize("NFD")].map((side) => ({
      side,
    }));
    expect(fightIn(scenarioOf(type, sides)).sides).toEqual(["Équipe bleue", "red"]);
  });

  test("can be a mass battle with no map", () => {
    expect(fightIn(battleOf({ id: "a", side: "red" }, { id: "b", side: "gold" })).sides).toEqual(["red", "gold"]);
  });

  test.each([
    [{ format: 1 }, "noFighters", "scenes"],
    [scenarioOf("crew", TWO_SIDES), "noFighters", "scenes[0].tokens"],
    [scenarioOf("ship", TWO_SIDES, { grid: { type: "gridless" } }), "notSquare", "scenes[0].grid.type"],
    [scenarioOf("ship", [{ side: "us" }, { side: "them", x: 30 }]), "offMap", "scenes[0].tokens[1]"],
    [
      scenarioOf(
        "mass",
        [..."abcde"].map((side) => ({ side })),
      ),
      "tooManySides",
      "scenes[0].tokens[].side",
    ],
    [battleOf({ id: "a" }, { id: "b" }), "oneSide", "items[0].system.forces[].side"],
    [battleOf({ id: "a" }, { id: "c" }), "unknownForce", "items[0].system.forces[1].id"],
  ])("is missed with the field to blame (%#)", (scenario, code, field) => {
    expect(fightIn(scenario)).toEqual({ code, field });
  });
});
