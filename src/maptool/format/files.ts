// The five kinds of file, as they are read and as they are made new.
import { encodeText } from "./bytes.ts";
import type { Warning } from "./errors.ts";
import type { Asset, Campaign, CampaignProperties, GameMap, Point, Token } from "./types.ts";
import { WRITTEN_VERSION } from "./versions.ts";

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
  /** The pixel of that map at the top left of the GM's window. MapTool always opens it at 100 %. */
  view?: Point | null;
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
  const bytesOf = (content: string | Uint8Array) => (typeof content === "string" ? encodeText(content) : content);
  const files = new Map(Object.entries(parts.files ?? {}).map(([path, content]) => [path, bytesOf(content)]));
  const addOn = { manifest, events, legacyEvents, scripts, slashCommands, statSheets, files };
  return { kind: "mtlib", ...holding([]), version: null, addOn };
}
