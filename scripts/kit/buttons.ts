import { createMacro, type Campaign } from "../../src/maptool/format/index.ts";
import { APPROACHES } from "../../src/rules/crew/vocabulary.ts";
import { macroFor } from "./add-on.ts";
import { sentencesIn, type Language } from "./sentences.ts";

/** The buttons of MapTool's Campaign and GM panels. */
export function buttonsIn(language: Language): Pick<Campaign, "macros" | "gmMacros"> {
  const sentences = sentencesIn(language);
  const say = (key: string) => sentences[key] ?? key;
  const macro = (label: string, order: string, group = "Déimos") =>
    createMacro({ label, group, command: macroFor(order) });
  return {
    macros: [
      ...["panel", "endTurn", "edit", "volley"].map((order) => macro(say(`kit.${order}`), order)),
      ...APPROACHES.map((approach) => macro(say(`approach.${approach}`), `roll ${approach}`, say("kit.crewRoll"))),
      ...Array.from({ length: 20 }, (_, index) => ({
        ...macro(String(index + 1), `step ${index + 1}`, say("kit.stepRoll")),
        sortBy: String(index).padStart(2, "0"),
      })),
    ],
    gmMacros: ["startFight", "endFight", "undo", "history", "houseRules"].map((order) =>
      macro(say(`kit.${order}`), order),
    ),
  };
}
