import { encodeText } from "./bytes.ts";
import type {
  AddOn,
  AddOnFile,
  AddOnManifest,
  CampaignFile,
  EmbeddedAddOn,
  MapFile,
  PropertiesFile,
  TokenFile,
} from "./file-types.ts";
import type { Asset, Campaign, CampaignProperties, GameMap, Token } from "./types.ts";
import { writeMapToolFile, WRITTEN_VERSION } from "./write.ts";

function holding(assets: Iterable<Asset>) {
  return { version: WRITTEN_VERSION, assets: new Map([...assets].map((asset) => [asset.id, asset])), warnings: [] };
}

export function createTokenFile(token: Token, assets: Iterable<Asset> = []): TokenFile {
  return { kind: "rptok", ...holding(assets), token };
}

export function createMapFile(map: GameMap, assets: Iterable<Asset> = []): MapFile {
  return { kind: "rpmap", ...holding(assets), map };
}

export function createCampaignFile(campaign: Campaign, assets: Iterable<Asset> = []): CampaignFile {
  return { kind: "cmpgn", ...holding(assets), campaign, currentMapId: campaign.maps[0]?.id ?? null, addOns: [] };
}

export function createPropertiesFile(properties: CampaignProperties, assets: Iterable<Asset> = []): PropertiesFile {
  return { kind: "mtprops", ...holding(assets), properties };
}

interface AddOnParts extends Partial<Omit<AddOn, "manifest" | "files">> {
  /** By their path under `library/`. Text is written as UTF-8. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
}

export function createAddOnFile(manifest: AddOnManifest, parts: AddOnParts = {}): AddOnFile {
  const { events = [], legacyEvents = [], scripts = [], slashCommands = [], statSheets = [] } = parts;
  const files = new Map(
    Object.entries(parts.files ?? {}).map(([path, content]) => [
      path,
      typeof content === "string" ? encodeText(content) : content,
    ]),
  );
  return {
    kind: "mtlib",
    ...holding([]),
    version: null,
    addOn: { manifest, events, legacyEvents, scripts, slashCommands, statSheets, files },
  };
}

/** Packs an add-on for a campaign file's `addOns`, so that it comes with the campaign. */
export function embedAddOn(file: AddOnFile): EmbeddedAddOn {
  return { manifest: file.addOn.manifest, bytes: writeMapToolFile(file) };
}
