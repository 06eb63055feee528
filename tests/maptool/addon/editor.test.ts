import { describe, expect, test } from "vitest";
import { createToken, getProperty, setProperty, type Token } from "../../../src/maptool/format/index.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../../../src/rules/ship/schema.ts";
import { EDITOR, formOn } from "./frame-form.ts";
import { openCampaign, plain, statesOf, type Computer } from "./stand-in.ts";

const dataOf = (token: Token) => JSON.parse(getProperty(token, "DeimosData") ?? "");
const itemOf = (token: Token, name: string) => dataOf(token).items.find((item: { name: string }) => item.name === name);
const heard = ({ chat }: Computer) => plain(chat.at(-1) ?? "");

/** The players' corvette, open in Ada's editor. */
function editor(language = "en") {
  const faces = [90, 10];
  const table = openCampaign((sides) => faces.shift() ?? Math.ceil(sides * 0.8), { language });
  const ours = table.named("SC Déimos");
  table.ada.select(ours);
  table.ada.press(language === "en" ? "Edit the ship" : "Modifier le vaisseau");
  return { ...table, ours, form: formOn(table.ada) };
}

describe("a ship's figures", () => {
  test("are saved to the token, a full gauge follows its maximum, and the markers follow", () => {
    const { form, ours } = editor();
    const next = form
      .fill({ "Hull (maximum)": "1 200", Shield: "0", "Keeps to the ground": true, Side: "007" })
      .press();
    expect(next.text).toContain("Saved.");
    expect(dataOf(ours).system).toMatchObject({
      hull: { value: 1200, max: 1200 },
      shield: { value: 0 },
      grounded: true,
    });
    expect([getProperty(ours, "Hull"), getProperty(ours, "Side")]).toEqual(["1200 / 1200", "007"]);
    expect(statesOf(ours).join()).toMatch(/Shield \d/);
    next.fill({ "Keeps to the ground": false, Armour: "450", "Armour (maximum)": "500" }).press();
    expect(dataOf(ours).system).toMatchObject({ grounded: false, armour: { value: 450, max: 500 } });
  });

  test("a bad value is refused by its field and stays as typed, the others are saved, and the button waits", () => {
    const { form, ours } = editor();
    const before = dataOf(ours).system;
    const next = form.fill({ Crew: "2.000", Gunners: "21", Energy: "99", Piloting: "55" }).press("Gear");
    expect(next.alerts).toEqual([
      `Energy must be at most ${before.energy.max}. Nothing was changed.`,
      "Crew: type a whole number. The last value is kept.",
      "Gunners must be at most 20. Nothing was changed.",
    ]);
    expect(next.invalid).toEqual(["Energy", "Crew", "Gunners"]);
    expect(next.shows("Crew")).toBe("2.000");
    expect(dataOf(ours).system).toEqual({ ...before, skills: { ...before.skills, piloting: 55 } });
  });

  test("a form left open during a fight keeps what the fight did, and asks before it replaces any of it", () => {
    const { form, ours, gm, named } = editor();
    const raider = named("Raider");
    Object.assign(raider, { x: ours.x + (2 * (raider.x - ours.x)) / 12 });
    gm.press("Start the fight");
    gm.press("End the turn");
    gm.order({
      do: "ship",
      command: { type: "fire", ship: raider.id, target: ours.id, weapon: dataOf(raider).items[0].id },
    });
    const hit = dataOf(ours).system;
    expect(hit.shield.value).toBeLessThan(Number(form.shows("Shield")));

    form.fill({ Gunnery: "77" }).press();
    expect(dataOf(ours).system).toEqual({ ...hit, skills: { ...hit.skills, gunnery: 77 } });
    const asked = form.fill({ Shield: "3" }).press();
    expect(asked.alerts).toEqual([
      expect.stringContaining(`Shield became “${hit.shield.value}” while this form was open`),
    ]);
    expect(dataOf(ours).system.shield).toEqual(hit.shield);
    asked.press();
    expect(dataOf(ours).system.shield.value).toBe(3);
  });

  test("in French", () => {
    const { form } = editor("fr");
    const next = form.fill({ Coque: "beaucoup" }).press("Enregistrer");
    expect(next.alerts).toEqual([expect.stringMatching(/^Coque\s: .*entier/)]);
    expect(next.fill({ Coque: "1" }).press("Armes et équipements").optionsOf("Armes")).toContain("Canon à rails");
  });
});

test("every stored value has a field, but for what play or another page keeps", () => {
  const { form, ours } = editor();
  const namesIn = (html: string) => [...html.matchAll(/<(?:input|select)[^>]* name="(\w+)/g)].map(([, name]) => name);
  const missing = (shape: object, ...pages: { html: string }[]) =>
    Object.keys(shape).filter(
      (key) => !["format", "notes", "notesHtml", ...pages.flatMap(({ html }) => namesIn(html))].includes(key),
    );
  const [squadron, layout] = [form.fill({ Squadron: true }).press(), form.press("Layout")];
  expect(missing(shipSchema.shape, form, squadron, layout).sort()).toEqual(
    ["speed", "compartments", "seats", "effects", "modifiers", "armourRepairs", "goods", "turn"].sort(),
  );
  const gear = form.press("Gear");
  expect(missing(weaponSchema.shape, gear.press("Add a weapon").fill({ Trait: "Missile" }).press())).toEqual([
    "traverse",
  ]);
  expect(missing(equipmentSchema.shape, gear.press("Add equipment"))).toEqual([]);
  expect(dataOf(ours).items.slice(-2)).toMatchObject([{ name: "New weapon" }, { name: "New equipment" }]);
});

describe("gear", () => {
  test("a ready weapon is added, edited, copied and removed, and the helm offers it", () => {
    const { form, ours, ada } = editor();
    const gear = form.press("Gear").fill({ Weapons: "Siege battery" }).press("Add a weapon");
    const page = gear.press("Edit Siege battery").fill({ Name: "Big Bertha", Range: "14", Mount: "Aft" });
    const copied = page.press("Gear").press("Copy Big Bertha");
    const both = dataOf(ours).items.slice(-2);
    const bertha = { name: "Big Bertha", system: { range: 14, mount: "aft" } };
    expect(both).toMatchObject([bertha, bertha]);
    expect(both[0].id).not.toBe(both[1].id);
    const asked = copied.press("Remove Big Bertha");
    expect(asked.alerts).toEqual(["Remove Big Bertha for good?"]);
    expect(dataOf(ours).items.slice(-2)).toEqual(both);
    asked.press("Yes");
    expect(itemOf(ours, "Big Bertha")).toEqual(both[1]);
    ada.press("Controls");
    expect(plain(ada.panel ?? "")).toContain("Big Bertha");
  });

  test("a name stays the very text that was typed, and never reaches MapTool as a macro or as HTML", () => {
    const { form, ours } = editor();
    let page = form.press("Gear").press("Add a weapon");
    for (const name of ["007", "[a]", "1e3", "=x", `[r: 1d6] {x} <b> "q" 'q' & 100% ; é`]) {
      page = page.fill({ Name: name }).press();
      expect([dataOf(ours).items.at(-1).name, page.shows("Name")]).toEqual([name, name]);
      expect(page.html.replace(/<style>.*<\/style>/s, "")).not.toMatch(/[[\]{}]|<b>/);
    }
    expect(getProperty(ours, "DeimosData")).not.toContain("[r:");
    expect(page.fill({ Name: " " }).press().alerts).toEqual(["Name cannot be blank. The last value is kept."]);
  });

  test("an edit to a piece that someone has since removed is told, and lands on no other", () => {
    const { form, ours } = editor();
    const gear = form.press("Gear");
    const page = gear.press("Edit Rail cannon");
    gear.press("Remove Rail cannon").press("Yes");
    const before = dataOf(ours);
    expect(page.fill({ Range: "33" }).press().alerts).toEqual([expect.stringContaining("“33” was not saved")]);
    expect(dataOf(ours)).toEqual(before);
  });
});

test("a compartment is added, named, joined, and removed with its gear moved to a neighbour", () => {
  const { form, ours } = editor();
  const old = dataOf(ours).system.compartments;
  const [first, last] = [old[0], old.at(-1)];
  const added = form.press("Layout").press("Add a compartment");
  const named = added.fill({ [`Compartment’s name ${old.length + 1}`]: "Vault" }).press();
  named.press(`Vault – ${first.name}`).press(`Vault – ${last.name}`);
  const vault = dataOf(ours).system.compartments.at(-1);
  expect(vault).toMatchObject({ name: "Vault", neighbours: [first.id] });
  const layout = form.press("Gear").press("Edit Rail cannon").fill({ Compartment: "Vault" }).press("Layout");
  const asked = layout.press("Remove Vault");
  expect(asked.alerts).toEqual([`Remove Vault for good? What it holds moves to ${first.name}: Rail cannon.`]);
  asked.press("Yes");
  expect(dataOf(ours).system.compartments).toEqual(old);
  expect(itemOf(ours, "Rail cannon").system.compartment).toBe(first.id);
});

test("a seated character's player gets the station without owning the ship, and an enemy's character is not offered", () => {
  const { ours, map, ada, connect } = editor();
  const character = (name: string, owners: string[]) =>
    createToken({ name, image: ours.image, propertyType: "Deimos crew", owners, type: "NPC" });
  map.tokens.push(character("Zoé", ["Bob"]), character("Spy", []));
  Object.assign(ours, { ownedByAll: false, owners: ["Ada"] });
  const bob = connect("Bob");
  const stations = formOn(ada).press("Stations");
  expect(stations.optionsOf("Character · Helm")).toContain("Zoé");
  expect(stations.optionsOf("Character · Helm")).not.toContain("Spy");
  const seated = stations
    .fill({ "Character · Helm": "Zoé" })
    .press("Seat · Helm")
    .fill({ "Approach · Zoé": "Sneaky" })
    .press();
  expect(dataOf(ours).system.seats).toMatchObject([{ station: "helm", approach: "sneaky" }]);
  bob.select(ours);
  bob.press("Controls");
  expect(bob.panel).toContain("Advance 1");
  bob.press("Edit the ship");
  expect(bob.frames.has(EDITOR)).toBe(false);
  seated.press("Take Zoé off this station");
  expect(dataOf(ours).system.seats).toEqual([]);
});

describe("rights", () => {
  test("a player can neither open an enemy's form nor submit one for a ship that they no longer own", () => {
    const { ada, form, ours, named } = editor();
    ada.frames.delete(EDITOR);
    ada.select(named("Raider"));
    ada.press("Edit the ship");
    expect(ada.frames.has(EDITOR)).toBe(false);
    const refusal = heard(ada);
    ada.frames.set(EDITOR, form.html);
    Object.assign(ours, { ownedByAll: false, owners: [] });
    const before = dataOf(ours);
    form.fill({ Piloting: "200" }).press();
    expect([dataOf(ours), ada.chat.slice(-2).map(plain)]).toEqual([before, [refusal, refusal]]);
  });

  test("a plain token becomes a ready ship under its own name, unless it holds data that cannot be read", () => {
    const { gm, map, ours } = editor();
    const [rock, broken] = ["Rock", "Broken"].map((name) =>
      createToken({ name, image: ours.image, x: 500, y: 500 }),
    ) as [Token, Token];
    setProperty(rock, "Speed", "30 ft");
    setProperty(broken, "DeimosData", "{oops");
    map.tokens.push(rock, broken);
    gm.select(rock);
    gm.press("Edit the ship");
    expect(formOn(gm).text).toContain("will be replaced: Speed.");
    const form = formOn(gm).fill({ Kind: "Cruiser" }).press("Make it a ship");
    expect(dataOf(rock)).toMatchObject({ type: "ship", name: "Rock" });
    expect(rock.propertyType).toBe("Deimos ship");
    expect(form.press("Gear").text).toContain("Broadside");
    gm.select(broken);
    gm.press("Edit the ship");
    expect([heard(gm), getProperty(broken, "DeimosData")]).toEqual([expect.stringContaining("invalid value"), "{oops"]);
  });
});
