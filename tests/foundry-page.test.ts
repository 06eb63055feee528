import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const page = readFileSync("docs/foundry.md", "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const sorted = (names) => [...new Set(names)].sort();
const quotedIn = (text) => matches(text, /`([^`\n]+)`/g);
const sectionOf = (title) => page.split(/^## /m).find((section) => section.startsWith(title));

const code = ["src/documents", "src/sheets", "src/canvas"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .concat("src/deimos.ts")
  .filter((file) => file.endsWith(".ts"))
  .map((file) => readFileSync(file, "utf8").replace(/^import [^;]+;$|\/\*[^]*?\*\/|^\s*\/\/.*$/gm, ""))
  .join("\n");

/** How much of a path the page names: the rest is the members of a collection, a document or a class. */
const DEPTHS = [
  [/^foundry\.applications\.instances|^foundry\.(utils|abstract)|^CONFIG/, 3],
  [/^foundry/, 4],
  [/^game\.(i18n|settings|socket|release|keybindings|system|world|clipboard)\b/, 3],
  [/./, 2],
];
/** Our own, and names that only the compiler knows. */
const NOT_FOUNDRYS = /^game\.deimos|^foundry\.abstract\.Document|^foundry\.data\.fields\.Data(Field|Schema)/;

function globalsIn(text) {
  const unfolded = text
    .replace(/const \{([\w,\s]+)\} =\s+(foundry[\w.]+);/g, (_all, names, from) => names.replace(/\w+/g, `${from}.$&`))
    .replace(/CONFIG\[name\](\.\w+)/g, "CONFIG.Actor$1 CONFIG.Item$1");
  const paths = matches(unfolded, /(?<![\w/"-]|[^.]\.)((?:foundry|CONFIG|CONST|game|ui|canvas)(?:\??\.\w+)+)/g);
  const named = paths.map((path) => {
    const [, depth] = DEPTHS.find(([pattern]) => pattern.test(path));
    return path.split(/\??\./).slice(0, depth).join(".");
  });
  return sorted(named.filter((path) => !NOT_FOUNDRYS.test(path)));
}

test("the page names exactly the globals of Foundry's that the code uses", () => {
  expect(globalsIn(code).length).toBeGreaterThan(50);
  expect(globalsIn(quotedIn(page).join(" "))).toEqual(globalsIn(code));
});

test("the page names exactly the hooks that the code listens to", () => {
  const lists = matches(code, /(?:const hook of|const hooks =) (\[[^\]]+\])/gi);
  const hooks = [...matches(code, /Hooks\.(?:on|once)\(\s*"(\w+)"/g), ...matches(lists.join(), /"(\w+)"/g)];
  const kinds = matches(matches(code, /const KINDS = (\["Actor"[^\]]+\])/g).join(), /"(\w+)"/g);
  // The referee follows every write to these kinds of document.
  hooks.push(...kinds.flatMap((kind) => [`create${kind}`, `update${kind}`, `delete${kind}`]));
  expect(sorted(quotedIn(sectionOf("Hooks")))).toEqual(sorted(hooks));
});

test("the page names every member of Foundry's that the code overrides", () => {
  const ours = matches(code, /protected (?:abstract )?(?!override)(\w+)\(/g);
  const overrides = matches(code, /\boverride (?:async |get )?(\w+)(?:\(| =)/g);
  expect(overrides).toContain("_preUpdateMovement");
  expect(sorted(overrides).filter((name) => !ours.includes(name) && !quotedIn(page).includes(name))).toEqual([]);
});

test("each step of the self-check stands for an unconfirmed fact, and is linked to its file", () => {
  const folder = "src/sheets/self-check/steps";
  const links = readdirSync(folder).flatMap((file) => {
    const [steps] = matches(readFileSync(`${folder}/${file}`, "utf8"), /_STEPS = \{([^}]+)\}/g);
    return steps.match(/\w+/g).map((step) => [step, `../${folder}/${file}`]);
  });
  const defined = [...page.matchAll(/^\[`(\w+)`\]: (.+)$/gm)].map(([, step, target]) => [step, target]);
  expect(Object.fromEntries(defined)).toEqual(Object.fromEntries(links));
  expect(sorted(matches(sectionOf("Unconfirmed"), /\[`(\w+)`\]/g))).toEqual(sorted(links.map(([step]) => step)));
});
