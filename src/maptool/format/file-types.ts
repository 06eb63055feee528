import type { Warning } from "./errors.ts";
import type { Asset, Campaign, CampaignProperties, GameMap, Token } from "./types.ts";

/** Each kind is named by its extension. */
export const FILE_KINDS = ["rptok", "rpmap", "cmpgn", "mtprops", "mtlib"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export function kindOfFileName(name: string): FileKind | undefined {
  return FILE_KINDS.find((kind) => name.toLowerCase().endsWith(`.${kind}`));
}

export interface AddOnManifest {
  name: string;
  namespace: string;
  version: string;
  authors?: string[];
  website?: string;
  gitUrl?: string;
  license?: string;
  description?: string;
  shortDescription?: string;
  allowsUriAccess?: boolean;
  readMeFile?: string;
  licenseFile?: string;
}

export interface AddOn {
  manifest: AddOnManifest;
  /** `onFirstInit` and `onInit`. `mts` is a path under `mtscript/` with no extension; `js` is a key of `files`. */
  events: { name: string; mts?: string; js?: string }[];
  /** `onTokenMove` and its like. */
  legacyEvents: { name: string; mts?: string }[];
  /** `filename` is a path under `mtscript/`. */
  scripts: { filename: string; autoExecute?: boolean; description?: string }[];
  slashCommands: { name: string; command: string; description?: string }[];
  statSheets: { name: string; entry: string; description?: string; propertyTypes?: string[] }[];
  /** By their path under `library/`, such as `mtscript/public/roll.mts`. */
  files: Map<string, Uint8Array>;
}

/** An add-on saved inside a campaign. `bytes` is a whole `.mtlib`. */
export interface EmbeddedAddOn {
  readonly manifest: AddOnManifest;
  readonly bytes: Uint8Array;
}

interface FileOf<Kind extends FileKind> {
  readonly kind: Kind;
  /** The MapTool that saved it. Add-ons and bare XML do not say. */
  readonly version: string | null;
  /** By id. An add-on has none: its images are among its files. */
  assets: Map<string, Asset>;
  readonly warnings: readonly Warning[];
}

export interface TokenFile extends FileOf<"rptok"> {
  token: Token;
}

export interface MapFile extends FileOf<"rpmap"> {
  map: GameMap;
}

export interface CampaignFile extends FileOf<"cmpgn"> {
  campaign: Campaign;
  /** The map that opens first. */
  currentMapId: string | null;
  addOns: EmbeddedAddOn[];
}

export interface PropertiesFile extends FileOf<"mtprops"> {
  properties: CampaignProperties;
}

export interface AddOnFile extends FileOf<"mtlib"> {
  addOn: AddOn;
}

export type MapToolFile = TokenFile | MapFile | CampaignFile | PropertiesFile | AddOnFile;

export function mapsOf(file: MapToolFile): GameMap[] {
  return file.kind === "cmpgn" ? file.campaign.maps : file.kind === "rpmap" ? [file.map] : [];
}

/** The tokens of every map, or the one token of a `.rptok`. */
export function tokensOf(file: MapToolFile): Token[] {
  return file.kind === "rptok" ? [file.token] : mapsOf(file).flatMap(({ tokens }) => tokens);
}

export function campaignPropertiesOf(file: MapToolFile): CampaignProperties | undefined {
  return file.kind === "cmpgn" ? file.campaign.properties : file.kind === "mtprops" ? file.properties : undefined;
}
