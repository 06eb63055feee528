import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { kitPath, type Kit } from "../../src/maptool/exchange/kit.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { addOnFile } from "./add-on.ts";
import { buttonsIn } from "./buttons.ts";
import { campaignProperties } from "./properties.ts";
import { LANGUAGES, type Language } from "./sentences.ts";

const make = async () => ({ addOn: await addOnFile(), ...campaignProperties() });
let parts: ReturnType<typeof make> | undefined;

/** Made once, for the system and for the files that MapTool opens. */
export const kitParts = () => (parts ??= make());

export async function kitIn(language: Language): Promise<Kit> {
  const { addOn, properties, images } = await kitParts();
  const id = maptool.createId(`kit ${language}`);
  const campaign = maptool.createCampaign({ id, name: "Déimos", properties, ...buttonsIn(language) });
  return { ...maptool.createCampaignFile(campaign, images), addOns: [maptool.embedAddOn(addOn)] };
}

/** Foundry's export and the `deimos` command both read the kit from the built system. */
export async function writeKits(system: string): Promise<void> {
  for (const language of LANGUAGES) {
    const path = join(system, kitPath(language));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, maptool.writeMapToolFile(await kitIn(language)));
  }
}
