import * as z from "zod";
import { idField, type Shape } from "../../rules/core/fields.ts";
import { APPROACHES } from "../../rules/crew/vocabulary.ts";
import { HIGHEST_STEP } from "../../rules/mass/steps.ts";
import { commandSchema as shipCommand } from "../../rules/ship/commands.ts";
import { EDITOR_ACTIONS } from "./editor/actions.ts";
import { withFormValues } from "./form-values.ts";
import { battleOrderSchema } from "./ship/orders.ts";
import { Refused } from "./text.ts";

const number = z.coerce.number().int().min(1).max(HIGHEST_STEP);

const actionSchema = z.discriminatedUnion("do", [
  z.object({ do: z.enum(["panel", "refresh", "startFight", "endFight", "endTurn", "history", "chart"]) }),
  z.object({ do: z.literal("ship"), command: shipCommand }),
  z.object({ do: z.literal("settle"), by: z.string(), mapId: z.string() }),
  z.object({ do: z.literal("battle"), order: battleOrderSchema }),
  z.object({ do: z.literal("undo"), number: z.int().optional() }),
  z.object({ do: z.literal("override"), offer: z.int() }),
  ...EDITOR_ACTIONS,
  z.object({ do: z.literal("aim"), target: idField }),
  z.object({ do: z.literal("tick"), trait: z.string() }),
  z.object({ do: z.literal("roll"), approach: z.enum(APPROACHES) }),
  z.object({ do: z.literal("volley"), target: idField.optional() }),
  z.object({ do: z.literal("step"), step: number, difficulty: number.optional() }),
]);

/** What a macro, or a link of the panel, asks of the add-on. Campaigns keep these, so none may change. */
export type Action = Shape<typeof actionSchema>;
export type ActionOf<Name extends Action["do"]> = Extract<Action, { do: Name }>;

/** The panel's links give JSON. Macros give words, such as `roll quick` or `step 12 7`. */
function fieldsOf(argument: string): unknown {
  if (!argument.startsWith("{")) {
    const [name, first, second] = argument.split(/\s+/);
    return { do: name || "panel", approach: first?.toLowerCase(), step: first, difficulty: second };
  }
  try {
    return JSON.parse(argument);
  } catch {
    throw new Refused({ code: "malformed", params: { field: "JSON" } });
  }
}

const linkSchema = z.object({ onMap: z.string() });

/** The map that a link was made for. A macro's order has none, and is for the current one. */
export const mapMeantBy = (argument: string): string | undefined =>
  linkSchema.safeParse(fieldsOf(argument)).data?.onMap;

export function readAction(argument: string): Action {
  const { data, error } = actionSchema.safeParse(withFormValues(fieldsOf(argument)));
  if (data) return data;
  const path = error.issues[0]?.path.join(".");
  throw new Refused({ code: "malformed", params: { field: !path || path === "do" ? argument.slice(0, 40) : path } });
}

/** What the user at this computer has picked on the panel. It is never saved. */
export const picks = {
  target: "",
  showsChart: false,
  /** What the next roll adds: the keys of a character's ticks, and the ids of officers who spend a resource. */
  ticked: new Set<string>(),
};
