import { describe, expect, test } from "vitest";
import { packs } from "./archive.ts";

const [FIRST, SECOND] = ["advDescent000000", "advRoom000000000"];
const adventureIn = (language, id) => packs[`adventure-${language}`].find(({ _id }) => _id === id);
const charactersOf = ({ actors }) => actors.filter(({ type }) => type === "crew");

describe.each(["en", "fr"])("in %s", (language) => {
  const [first, second] = [FIRST, SECOND].map((id) => adventureIn(language, id));

  test("the first adventure has four characters that the players own, and four scenes", () => {
    expect(charactersOf(first).map(({ ownership }) => ownership.default)).toEqual([3, 3, 3, 3]);
    expect(first.scenes).toHaveLength(4);
  });

  test("the second has five scenes, and no character that importing it could reset", () => {
    expect([second.scenes.length, charactersOf(second)]).toEqual([5, []]);
  });

  describe.each([first, second])("$name", (adventure) => {
    const { actors, scenes, journal } = adventure;

    test("has a journal that the players cannot read", () => {
      expect(journal.map(({ ownership }) => ownership?.default ?? 0)).toEqual([0]);
    });

    test("names only the four characters, and actors and tokens that it holds", () => {
      const held = [
        ...[...actors, ...charactersOf(first)].map(({ _id }) => `Actor.${_id}`),
        ...scenes.flatMap((scene) => scene.tokens.map(({ _id }) => `Scene.${scene._id}.Token.${_id}`)),
      ];
      const named = [
        ...JSON.stringify(adventure).match(/(?<=")(Actor|Scene)\.[\w.]+/g),
        ...scenes.flatMap(({ tokens }) => tokens.map(({ actorId }) => `Actor.${actorId}`)),
      ];
      expect(named.filter((uuid) => !held.includes(uuid))).toEqual([]);
    });
  });
});

test.each([FIRST, SECOND])("each page of the journal of %s gives the same numbers in both languages", (id) => {
  const numbersIn = (language) =>
    adventureIn(language, id).journal[0].pages.map(({ text }) =>
      (text.content.replace(/<[^>]+>|&#\d+;/g, " ").match(/\d+/g) ?? []).sort(),
    );
  expect(numbersIn("fr")).toEqual(numbersIn("en"));
});
