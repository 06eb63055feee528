import { describe, expect, test } from "vitest";
import { packs } from "./archive.ts";

describe.each(["en", "fr"])("the first adventure in %s", (language) => {
  const [adventure] = packs[`adventure-${language}`];
  const { actors, scenes } = adventure;

  test("has four characters that the players own, four scenes, and a journal that they cannot read", () => {
    expect(actors.filter(({ type }) => type === "crew").map(({ ownership }) => ownership.default)).toEqual([
      3, 3, 3, 3,
    ]);
    expect(scenes).toHaveLength(4);
    expect(adventure.journal.map(({ ownership }) => ownership?.default ?? 0)).toEqual([0]);
  });

  test("names only actors and tokens that it holds", () => {
    const held = [
      ...actors.map(({ _id }) => `Actor.${_id}`),
      ...scenes.flatMap((scene) => scene.tokens.map(({ _id }) => `Scene.${scene._id}.Token.${_id}`)),
    ];
    const named = [
      ...JSON.stringify(adventure).match(/(?<=")(Actor|Scene)\.[\w.]+/g),
      ...scenes.flatMap(({ tokens }) => tokens.map(({ actorId }) => `Actor.${actorId}`)),
    ];
    expect(named.filter((uuid) => !held.includes(uuid))).toEqual([]);
  });
});

test("each page of the journal gives the same numbers in both languages", () => {
  const numbersIn = (language) =>
    packs[`adventure-${language}`][0].journal[0].pages.map(({ text }) =>
      (text.content.replace(/<[^>]+>|&#\d+;/g, " ").match(/\d+/g) ?? []).sort(),
    );
  expect(numbersIn("fr")).toEqual(numbersIn("en"));
});
