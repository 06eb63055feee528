import { expect, test } from "vitest";
import { casualtyLine, withoutSquadLosses } from "../../src/presentation/crew/boarding.ts";
import { npcMarkers } from "../../src/presentation/crew/markers.ts";
import { approachView } from "../../src/presentation/crew/views.ts";
import { createStory } from "../../src/rules/crew/story.ts";
import { GM, viewer, written } from "./viewers.ts";

test("a roll is against the target before the ticked threat, unless the target is a secret", () => {
  const story = createStory({
    characters: [{ id: "ana", dealt: true }],
    threats: [{ id: "fire", revealed: true }, { id: "swarm", revealed: true }, { id: "stalker" }],
  });
  const against = (targeted, reader = viewer({ owns: ["ana"] })) => {
    const world = { story, targeted, ticked: new Set(["rollThreat|ana|fire"]), nameOf: String };
    return approachView(world, reader, story.characters.ana, "quick").roll.command.threat;
  };
  expect([against(undefined), against("swarm"), against("stalker"), against("stalker", GM)]).toEqual([
    "fire",
    "swarm",
    "fire",
    "stalker",
  ]);
});

test("a creature's token shows what is left of its clock, and whether it is a secret", () => {
  const shown = (value, revealed) => npcMarkers({ clock: { value, max: 6 }, revealed });
  expect(shown(2, false)).toMatchObject([{ kind: "clock", value: 4 }, { kind: "secret" }]);
  expect(shown(6, true)).toMatchObject([{ kind: "overcome" }]);
});

test("a boarding card tells of no character's death, and leaves it to the GM", () => {
  const subjects = [
    { id: "ana", labels: [{ id: "character" }] },
    { id: "guard", labels: [{ id: "model1" }] },
  ];
  const events = subjects.flatMap(({ id }) => ["hits", "slain", "destroyed"].map((type) => ({ type, squad: id })));
  expect(withoutSquadLosses({ subjects, events }).events).toEqual([events[0], ...events.slice(3)]);

  const fallen = { character: "ana", name: "Ana", wounds: 6, fate: "dying", isUnsettled: true };
  expect(written(casualtyLine(fallen, false))).toMatchObject({ text: "Ana · Past critical: the GM decides" });
  const deaths = (...given) => casualtyLine(...given).buttons.map(({ commands }) => commands[0].dies);
  expect([deaths(fallen, true), deaths(fallen, false), deaths({ ...fallen, isUnsettled: false }, true)]).toEqual([
    [true, false],
    [],
    [],
  ]);
});
