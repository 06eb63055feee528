import { readMapToolFile, type CampaignFile } from "../format/index.ts";

/** What makes a campaign playable, as a campaign with no map: the add-on, its buttons, our definitions and their art. */
export type Kit = CampaignFile;

const KIT_LANGUAGES = ["en", "fr"] as const;

/** Where the built system keeps it. Only the buttons' labels depend on the language. */
export const kitPath = (language: string): string =>
  `maptool/kit-${KIT_LANGUAGES.find((each) => each === language) ?? "en"}.cmpgn`;

/** `read` gives a file of the built system, by its path there. */
export async function loadKit(
  read: (path: string) => Promise<Uint8Array> | Uint8Array,
  language: string,
): Promise<Kit> {
  const name = kitPath(language);
  try {
    const file = readMapToolFile(await read(name));
    if (file.kind === "cmpgn") return file;
    throw new Error("It is not a campaign.");
  } catch (cause) {
    throw new Error(`The system's file ${name} is missing or damaged. Install Déimos again.`, { cause });
  }
}
