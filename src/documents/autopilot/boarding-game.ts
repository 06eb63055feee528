import * as z from "zod";
import { playPhaseSchema, type PlayPhase } from "../../rules/autopilot/boarding/orders.ts";
import { tacticianRules } from "../../rules/autopilot/boarding/phase.ts";
import type { Battle } from "../../rules/boarding/battle.ts";
import { commandSchema, type Command } from "../../rules/boarding/commands.ts";
import type { Event } from "../../rules/boarding/events.ts";
import { boardingGame } from "../boarding/game.ts";
import type { Game } from "../referee/games.ts";

type SceneCommand = (Command | PlayPhase) & { readonly scene: string };

const { rules } = boardingGame;

/** The computer's phase is one more boarding command, so whatever follows a mission's cards follows its cards too. */
export const boardingGameWithComputer: Game<Battle, SceneCommand, Event> = {
  ...boardingGame,
  commandSchema: z.intersection(
    z.discriminatedUnion("type", [...commandSchema.options, playPhaseSchema]),
    z.object({ scene: z.string() }),
  ),
  rules: {
    apply: rules.apply,
    checkRights: (battle, command, player) =>
      command.type === "playPhase"
        ? tacticianRules.checkRights(battle, command, player)
        : rules.checkRights(battle, command, player),
    decide: (battle, command, dice) =>
      command.type === "playPhase" ? tacticianRules.decide(battle, command, dice) : rules.decide(battle, command, dice),
  },
  // A phase involves the same documents as the order that ends it.
  read: (commands, card) =>
    boardingGame.read(
      commands.map((command) => (command.type === "playPhase" ? { ...command, type: "endPhase" } : command)),
      card,
    ),
};
