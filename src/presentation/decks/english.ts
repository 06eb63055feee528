import english from "../../../lang/en.json" with { type: "json" };

/** For the command, which speaks only English. Foundry has its own copy, and must not import this one. */
export const DECK_WORDS = english.DEIMOS.decks;
