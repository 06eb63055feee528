import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as maptool from "../../src/maptool/format/index.ts";
import { starterCampaign } from "../kit/campaign.ts";
import { kitParts } from "../kit/parts.ts";
import { LANGUAGES } from "../kit/sentences.ts";
import { KIT } from "../paths.ts";

function write(name: string, file: maptool.MapToolFile): void {
  writeFileSync(join(KIT, `${name}.${file.kind}`), maptool.writeMapToolFile(file));
}

/** Builds what a MapTool table needs: the add-on, the campaign properties, and a campaign that holds both. */
export async function buildKit(): Promise<void> {
  mkdirSync(KIT, { recursive: true });
  const { addOn, properties, images } = await kitParts();
  write("deimos", addOn);
  write("deimos", maptool.createPropertiesFile(properties, images));
  for (const language of LANGUAGES) write(`deimos-${language}`, await starterCampaign(language));
}
