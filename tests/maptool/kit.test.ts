import { expect, test } from "vitest";
import { filesIn, ROOT } from "../../scripts/paths.ts";
import { readProperties } from "../../src/maptool/exchange/properties.ts";
import { getProperty, tokensOf } from "../../src/maptool/format/index.ts";
import { readKit } from "./addon/stand-in.ts";

test("the campaign properties hold the four types, and a picture of its own for every marker", () => {
  const { properties, assets, warnings } = readKit("deimos", "mtprops");
  const levels = (name: string, last: number) => Array.from({ length: last }, (_, index) => `${name}${index + 1}`);
  expect(warnings).toEqual([]);
  expect([...properties.propertyTypes.keys()]).toEqual(["Deimos ship", "Deimos crew", "Deimos squad", "Deimos unit"]);
  expect(properties.states.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      ...["Altitude -", "Altitude +", "Damage ", "Shield ", "Faults "].flatMap((name) => levels(name, 5)),
      ...["stopped", "slow", "medium", "fast"].map((speed) => `Speed ${speed}`),
      ...levels("Wounds ", 6),
      "Altitude 0",
    ]),
  );
  expect(new Set(properties.states.map(({ image }) => assets.get(image ?? "")?.id)).size).toBe(
    properties.states.length,
  );
  expect(properties.bars.filter(({ showOthers }) => showOthers)).toEqual([]);
});

test.each(["en", "fr"])("the %s campaign holds the add-on and every sample ship, with its art", (language) => {
  const file = readKit(`deimos-${language}`, "cmpgn");
  expect(file.warnings).toEqual([]);
  expect(file.addOns.map(({ manifest }) => manifest.namespace)).toEqual(["deimos.vtt"]);
  const tokens = [...tokensOf(file)];
  for (const token of tokens) {
    expect(readProperties((name) => getProperty(token, name), token).unreadable).toEqual([]);
    expect(file.assets.get(token.image ?? "")?.extension).toBe("png");
  }
  const ships = tokens.filter(({ propertyType }) => propertyType === "Deimos ship");
  expect(ships).toHaveLength(2 + filesIn(`${ROOT}/packs/ships`).length);
});

test("the add-on is one ASCII script, and a few lines of macro script that only call it", () => {
  const { files } = readKit("deimos", "mtlib").addOn;
  const code = [...files].filter(([path]) => !path.endsWith(".txt"));
  for (const [path, bytes] of code) {
    expect(bytes.every((byte) => byte < 128)).toBe(true);
    const calls = path.endsWith(".mts") ? new TextDecoder().decode(bytes).match(/[\w.]+(?=\()/g) : [];
    expect(calls?.filter((name) => !/^(if$|js\.eval|deimos\.)/.test(name))).toEqual([]);
  }
  expect(code.map(([path]) => path).filter((path) => !path.endsWith(".mts"))).toEqual(["public/deimos.js"]);
});
