import { defineRules } from "../core/rule-set.ts";
import { applyOne } from "./apply.ts";
import { commandSchema, type Command } from "./commands.ts";
import type { Event } from "./events.ts";
import type { Expedition } from "./expedition.ts";
import { reveal, take } from "./finds.ts";
import { scan } from "./scanner.ts";
import { shift } from "./shifting.ts";
import { look, show } from "./sight.ts";
import { redraw, write } from "./stocking.ts";
import { gather, walk } from "./walking.ts";

export const explorationRules = defineRules<Expedition, Command, Event>({
  schema: commandSchema,
  rules: { walk, look, scan, gather, show, reveal, take, write, redraw, shift },
  applyOne,
  overridden: (refusal) => ({ type: "overridden", refusal }),
});
