// Campaigns keep these in their macros, so they can never change. The build reads this file too.
export const NAMESPACE = "deimos.vtt";
export const RUN_MACRO = `run@lib:${NAMESPACE}`;
export const PANEL_FRAME = "Déimos";

/** The add-on's public macros. Each hands over to the export of `main.ts` that has its name. */
export const MACROS = [
  "run",
  "onTokenMove",
  "onInitiativeChange",
  "onChangeMap",
  "onChangeToken",
  "onCommand",
] as const;

export function macroLink(macro: (typeof MACROS)[number], argument = ""): string {
  return `macro://${macro}@lib:${NAMESPACE}/none/Impersonated?${encodeURIComponent(argument)}`;
}

/** The pictures of the tokens that the add-on puts on a map. */
export const STAMP_IMAGES = ["solid", "cloud", "debris", "mine", "zone"] as const;
export type StampImage = (typeof STAMP_IMAGES)[number];
export const stampPath = (image: StampImage): string => `stamps/${image}.png`;
export const stampAddress = (image: StampImage): string => `lib://${NAMESPACE}/${stampPath(image)}`;
