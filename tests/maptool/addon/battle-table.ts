// A ready battle as `deimos convert` writes it, open in the stand-in, and the means to work its panel.
import { readyBattles } from "../../../scripts/battles.ts";
import { toPlayableMapTool } from "../../../src/maptool/exchange/ready-to-play.ts";
import { readMapToolFile, writeMapToolFile } from "../../../src/maptool/format/index.ts";
import type { Dice } from "../../../src/rules/core/dice.ts";
import { openCampaign, plain, readKit, type Computer } from "./stand-in.ts";

export async function openBattle(name: string, dice: Dice, language = "en") {
  const scenario = readyBattles(language)[name];
  if (!scenario) throw new Error(`No battle ${name}`);
  const converted = await toPlayableMapTool(scenario, "cmpgn", () => readKit(`deimos-${language}`, "cmpgn"));
  const file = readMapToolFile(writeMapToolFile(converted.file), { name: "battle.cmpgn" });
  if (file.kind !== "cmpgn") throw new Error("Not a campaign");
  return { ...openCampaign(dice, { language, file }), file };
}

export const actionIn = (link: string) => JSON.parse(decodeURIComponent(plain(link).replace(/^[^?]*\?/, "")));

/** What the links and forms of some HTML would ask of the add-on. */
export const actionsIn = (html = "") =>
  [...html.matchAll(/<(?:a|form) [^>]*(?:href|action)="([^"]*)"/g)].map(([, link = ""]) => actionIn(link));

/** Fills in the form whose button has this name, by the labels of its inputs, and sends it as MapTool does. */
export function submit(computer: Computer, name: string, typed: Record<string, string | number | boolean> = {}): void {
  const forms = [
    ...(computer.panel ?? "").matchAll(/<form method="json" action="([^"]*)">(.*?)<button [^>]*aria-label="([^"]*)"/g),
  ];
  const [, link = "", body = ""] = forms.find(([, , , label = ""]) => plain(label) === name) ?? [];
  if (!link) throw new Error(`No form "${name}" among ${forms.map(([, , , label]) => label).join("; ")}`);
  const [form, unused]: [Record<string, unknown>, Set<string>] = [{}, new Set(Object.keys(typed))];
  for (const [, label = "", field = "", rest = ""] of body.matchAll(
    /<label>([^<]*) <\w+ name="([^"]*)"(.*?)<\/label>/g,
  )) {
    const shown = /<option value="([^"]*)" selected/.exec(rest) ?? /value="([^"]*)"/.exec(rest);
    const value = unused.delete(plain(label))
      ? typed[plain(label)]
      : rest.includes("checkbox")
        ? rest.includes("checked")
        : plain(shown?.[1] ?? "");
    if (rest.includes("<option") && !rest.includes(`<option value="${value}"`))
      throw new Error(`${label} has no ${value}`);
    const text = value === true ? "on" : String(value);
    if (value !== false) form[plain(field)] = /^-?\d+$/.test(text) ? Number(text) : text;
  }
  if (unused.size > 0) throw new Error(`"${name}" has no input ${[...unused].join()}`);
  computer.order({ ...actionIn(link), form });
}
