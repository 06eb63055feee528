// The public `crew` namespace. Each name here is a promise for good, so hosts in this repository import the files.
export { apply } from "./apply.ts";
export type { Command } from "./commands.ts";
export { check, decide } from "./decide.ts";
export type { Event } from "./events.ts";
export { outcome } from "./outcomes.ts";
export { createStory, type Character, type Story, type StoryDraft } from "./story.ts";
