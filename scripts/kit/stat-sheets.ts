// What MapTool shows of a token under the pointer. It fills these Handlebars templates itself, and runs no macro for them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NAMESPACE } from "../../src/maptool/addon/names.ts";
import { PROPERTY_TYPES } from "../../src/maptool/exchange/properties.ts";
import type { Key } from "../../src/presentation/core/text.ts";
import { ACTOR_TYPES, type ActorType } from "../../src/rules/campaign/scenario.ts";
import { APPROACHES } from "../../src/rules/crew/vocabulary.ts";
import { SPEEDS } from "../../src/rules/ship/vocabulary.ts";
import { ROOT } from "../paths.ts";
import { LANGUAGES, sentencesIn } from "./sentences.ts";

const named = <const Name extends string>(names: readonly Name[], keyOf: (name: Name) => Key) =>
  Object.fromEntries(names.map((name) => [name.charAt(0).toUpperCase() + name.slice(1), keyOf(name)]));

/** The label of each property. */
const LABELS: Readonly<Record<ActorType, Readonly<Record<string, Key>>>> = {
  ship: {
    Altitude: "marker.altitude",
    Speed: "helm.speed",
    ...named(["shield", "armour", "hull", "energy", "crew", "craft", "recharge"], (name) => `ship.${name}`),
    ...named(["propulsion", "retro", "defence", "gunners"], (name) => `ship.${name}`),
    ...named(["piloting", "gunnery", "engineering"], (name) => `modifier.${name}`),
  },
  crew: {
    ...named(APPROACHES, (name) => `approach.${name}`),
    ...named(["wounds", "resources"], (name) => `crew.${name}`),
  },
  squad: {},
  mass: {
    ...named(["speed", "maneuverability", "skill", "morale", "armour"], (name) => `mass.unit.${name}`),
    Attack: "mass.modifier.firepower",
    Firepower: "mass.unit.firepower.damage",
    Command: "mass.unit.commander.command",
    ...named(["critical", "destroyed", "damage", "wounds", "size"], (name) => `mass.unit.${name}`),
  },
};

const asHtml = (text: string) => text.replace(/[^\w ,.()]/gu, (mark) => `&#${mark.codePointAt(0)};`);
const when = (condition: string, html: string) => `{{#if ${condition}}}${html}{{/if}}`;

/** One file serves the whole table, so it holds both languages, and shows the user's. */
const CHOOSE_LANGUAGE = `document.documentElement.lang = /^fr/i.test(navigator.language) ? "fr" : "en";`;

/**
 * Without strict ownership, which is MapTool's default, it takes every player for the owner of every token, and hands
 * over an enemy's figures. So they are shown only to the GM, and on players' tokens.
 */
const MAY_READ = '(or gm (eq tokenType "PC"))';

function templateOf(type: ActorType, say: (key: Key) => string, style: string): string {
  // Whatever else was typed there shows as it is.
  const speed = SPEEDS.reduce(
    (otherwise, each) => when(`(eq value "${each}")`, `${say(`speedName.${each}`)}{{else}}${otherwise}`),
    "{{value}}",
  );
  const rows = Object.entries(LABELS[type]).map(([name, key]) => {
    const value = key === "helm.speed" ? speed : "{{value}}";
    return when(`(eq name "${name}")`, `<tr><th>${say(key)}</th><td>${value}</td></tr>`);
  });
  return [
    `<html lang="en"><head><style>${style}</style><script>${CHOOSE_LANGUAGE}</script></head>`,
    '<body><div id="sheet" class="{{statSheetLocation}}">',
    when("image", '<img src="{{image}}" alt="">'),
    "<h1>{{name}}</h1>",
    when("label", "<p>{{label}}</p>"),
    when(MAY_READ, `<table>{{#each properties}}${rows.join("\n")}{{/each}}</table>`),
    "</div></body></html>",
  ].join("\n");
}

/** The add-on's list of sheets, and their files. */
export function statSheets() {
  const style = readFileSync(join(ROOT, "src/maptool/addon/stat-sheet/sheet.css"), "utf8");
  const sentences = LANGUAGES.map((language) => ({ language, words: sentencesIn(language) }));
  const say = (key: Key) =>
    sentences.map(({ language, words }) => `<span lang="${language}">${asHtml(words[key] ?? key)}</span>`).join("");
  const entryOf = (type: ActorType) => `sheets/${type}.hbs`;
  return {
    list: ACTOR_TYPES.map((type) => ({
      name: type,
      description: PROPERTY_TYPES[type],
      entry: entryOf(type),
      propertyTypes: [PROPERTY_TYPES[type]],
    })),
    files: Object.fromEntries(ACTOR_TYPES.map((type) => [`public/${entryOf(type)}`, templateOf(type, say, style)])),
  };
}

/** A campaign's properties choose the sheet of each property type. Without the add-on, MapTool shows its own. */
export function chosenSheets() {
  return new Map(
    ACTOR_TYPES.map((type) => [PROPERTY_TYPES[type], { id: `${NAMESPACE}.${type}`, location: "BOTTOM_LEFT" }]),
  );
}
