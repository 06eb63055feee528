// Campaigns keep these in their macros, so they can never change.
export const NAMESPACE = "deimos.vtt";
export const RUN_MACRO = `run@lib:${NAMESPACE}`;
