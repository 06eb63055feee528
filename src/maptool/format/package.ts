// From the bytes of a file to its objects, and back.
import { MANIFEST, readAddOn, readEmbeddedAddOns, writeAddOn, writeEmbeddedAddOns } from "./add-on.ts";
import { Allowance, charging } from "./allowance.ts";
import { assetIdsIn, readAssets, writeAssets } from "./assets.ts";
import { decodeText, encodeText, warnOfLostLetters } from "./bytes.ts";
import { campaign, campaignProperties } from "./codecs/campaign.ts";
import { field, MODEL, optional, type Field } from "./codecs/codec.ts";
import { dictionary, entriesOf, STRING } from "./codecs/collections.ts";
import { withoutLabelStyles } from "./codecs/labels.ts";
import { gameMap } from "./codecs/map.ts";
import { TOKEN, token } from "./codecs/token.ts";
import { assetId, guid, integer, MD5_KEY } from "./codecs/values.ts";
import { DEFAULT_LIMITS, MapToolError, quote, type Limits, type Warn, type Warning } from "./errors.ts";
import { FILE_KINDS, kindOfFileName, mapsOf, tokensOf } from "./files.ts";
import type { AddOnFile, EmbeddedAddOn, FileKind, MapToolFile, TokenFile } from "./files.ts";
import { isSame, Origin, ORIGIN, type Traced } from "./origin.ts";
import { SMALL_NOUNS, smallFileOf, type SmallFile } from "./small-files.ts";
import type { Asset, Point } from "./types.ts";
import { isAfter, needing116, NEWEST_KNOWN, VERSION_116, WRITTEN_VERSION } from "./versions.ts";
import { child, element, leaves, withChild, type XmlElement } from "./xml/element.ts";
import { parseXml } from "./xml/parse.ts";
import { printXml } from "./xml/print.ts";
import { isZip, readZip, writeZip, type Entries } from "./zip.ts";

const [CONTENT, PROPERTIES] = ["content.xml", "properties.xml"];

const ROOTS = {
  rptok: TOKEN,
  rpmap: "net.rptools.maptool.util.PersistenceUtil_-PersistedMap",
  cmpgn: "net.rptools.maptool.util.PersistenceUtil_-PersistedCampaign",
  mtprops: `${MODEL}CampaignProperties`,
};

const savedMap = field("zone", gameMap);
const savedCampaign = field("campaign", campaign);
const currentMapId = optional("currentZoneId", guid);
const [offsetX, offsetY] = [field("offsetX", integer), field("offsetY", integer)];
const view = optional<Point>("currentView", {
  read: (node) => ({ x: 0 - offsetX.read(node), y: 0 - offsetY.read(node) }),
  write({ x, y }, name) {
    const unzoomed = element(name, leaves({ oneToOneScale: 1, scale: 1, scaleIncrement: 0.075, zoomLevel: 0 }));
    return offsetY.write(0 - y, offsetX.write(0 - x, unzoomed));
  },
});
const versions = dictionary(STRING, STRING);

/** A file as it was read. */
interface Package {
  readonly entries: Entries;
  readonly assets: ReadonlyMap<string, Asset>;
  readonly root?: XmlElement;
  readonly properties?: XmlElement;
  /** What it held that needs MapTool 1.16. */
  readonly needs?: readonly string[];
  /** XML with no zip around it, as old campaign properties are. */
  readonly isBare?: boolean;
}

export interface ReadOptions {
  /** Goes into messages, and its extension must match the contents. */
  readonly name?: string;
  readonly limits?: Partial<Limits>;
}

const NOUNS = {
  rptok: "token",
  rpmap: "map",
  cmpgn: "campaign",
  mtprops: "set of campaign properties",
  mtlib: "add-on",
};

const notMapTool = (reason: string) => new MapToolError("not-maptool", `this is not a MapTool file: ${reason}.`);

function unpack(bytes: Uint8Array, limits: Limits): Entries {
  if (bytes.length === 0) throw new MapToolError("empty", "the file is empty.");
  if (isZip(bytes)) return readZip(bytes, limits);
  if (!decodeText(bytes.subarray(0, 1024)).trimStart().startsWith("<"))
    throw notMapTool("it is neither a zip archive nor XML");
  return new Map([[CONTENT, new Uint8Array(bytes)]]);
}

function kindOf(entries: Entries, root: XmlElement | undefined): FileKind {
  if (root) {
    const kind = FILE_KINDS.find((one) => one !== "mtlib" && ROOTS[one] === root.name.replace("$", "_-"));
    if (kind) return kind;
    const small = smallFileOf(root)?.kind;
    if (!small) throw notMapTool(`its XML describes ${quote(root.name)}`);
    const reason = `this is a MapTool ${SMALL_NOUNS[small]} (.${small}), which cannot be converted. Import it into a campaign in MapTool.`;
    throw new MapToolError("macros-or-table", reason);
  }
  if (entries.has(MANIFEST)) return "mtlib";
  const misplaced = [...entries.keys()].find((name) => name.replaceAll("\\", "/").endsWith(`/${MANIFEST}`));
  if (!misplaced) throw notMapTool(`the archive has no ${CONTENT} and no ${MANIFEST}`);
  throw new MapToolError(
    "misplaced-manifest",
    `the add-on's manifest is not at the zip root but at ${quote(misplaced)}, so MapTool would refuse it. Zip the folder's contents, not the folder.`,
  );
}

function requireChild(root: XmlElement, name: string): XmlElement {
  if (!child(root, name)) throw new MapToolError("damaged", `its XML has no ${name}.`);
  return root;
}

/** Unpacks a file and parses its XML. */
function open(bytes: Uint8Array, { name, limits }: ReadOptions) {
  const allowance = new Allowance({ ...DEFAULT_LIMITS, ...limits });
  const warnings: Warning[] = [];
  const warn: Warn = (code, subject, reason) =>
    warnings.push({ code, subject, message: name === undefined ? reason : `${name}: ${reason}` });

  const entries = unpack(bytes, allowance.limits);
  const parse = (entry: string) => {
    const xml = entries.get(entry);
    return xml && parseXml(xml, allowance, (text) => warnOfLostLetters(text, warn));
  };
  const root = parse(CONTENT);
  const saved = root && parse(PROPERTIES);
  const version = (saved && versions.read(saved).get("version")) ?? null;
  return { allowance, warnings, warn, entries, root, saved, version, isBare: !isZip(bytes) };
}

type Opened = ReturnType<typeof open>;

function read(opened: Opened, name: string | undefined): MapToolFile {
  const { allowance, warnings, warn, entries, root, saved, version, isBare } = opened;
  const kind = kindOf(entries, root);
  if (name !== undefined && kindOfFileName(name) !== kind) {
    const reason = `the extension is wrong: this is a MapTool ${NOUNS[kind]}. Rename it to end in .${kind}.`;
    throw new MapToolError("wrong-extension", reason);
  }

  if (version !== null && isAfter(version, NEWEST_KNOWN)) {
    const reason = `it was saved by MapTool ${quote(version)}, newer than ${NEWEST_KNOWN}. What is new is kept, but not shown.`;
    warn("newer-version", version, reason);
  }
  const assets = readAssets(entries, allowance, warn);
  for (const id of root ? assetIdsIn(root) : []) {
    if (!assets.has(id)) warn("missing-image", id, `the image ${id} is missing.`);
  }

  const common = { version, assets: new Map(assets), warnings };
  const file = charging(allowance, () => contentsOf(kind, entries, root, common, warn));
  const source = { entries, assets, root, properties: saved, needs: needsOf(file), isBare };
  return Object.assign(file, { [ORIGIN]: new Origin<Package>(source) });
}

function contentsOf(
  kind: FileKind,
  entries: Entries,
  root: XmlElement | undefined,
  common: Pick<MapToolFile, "version" | "assets" | "warnings">,
  warn: Warn,
): MapToolFile {
  if (!root || kind === "mtlib") return { kind: "mtlib", ...common, addOn: readAddOn(entries, warn) };
  switch (kind) {
    case "rptok":
      return { kind, ...common, token: token.read(root) };
    case "rpmap":
      return { kind, ...common, map: savedMap.read(requireChild(root, "zone")) };
    case "mtprops":
      return { kind, ...common, properties: campaignProperties.read(root) };
    case "cmpgn":
      return {
        kind,
        ...common,
        campaign: savedCampaign.read(requireChild(root, "campaign")),
        currentMapId: currentMapId.read(root),
        view: view.read(root),
        addOns: readEmbeddedAddOns(entries, warn),
      };
  }
}

function naming<Result>(name: string | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof MapToolError ? new MapToolError(error.code, error.reason, name) : error;
  }
}

/** Reads a whole file, or throws a `MapToolError`. */
export function readMapToolFile(bytes: Uint8Array | ArrayBuffer, options: ReadOptions = {}): MapToolFile {
  const whole = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  return naming(options.name, () => read(open(whole, options), options.name));
}

export type AnyFile = MapToolFile | (SmallFile & Pick<MapToolFile, "version" | "warnings">);

/** As `readMapToolFile`, but macros and tables are read too. */
export function readAnyFile(bytes: Uint8Array, name: string): AnyFile {
  return naming(name, () => {
    const opened = open(bytes, { name });
    const small = opened.root && smallFileOf(opened.root);
    return small ? { ...small, version: opened.version, warnings: opened.warnings } : read(opened, name);
  });
}

type XmlFile = Exclude<MapToolFile, AddOnFile>;

function update<Value>(root: XmlElement, member: Field<Value>, value: Value): XmlElement {
  return isSame(member.read(root), value) ? root : member.write(value, root);
}

/** Maps and campaigns load only the assets that they list. */
function withAssetList(root: XmlElement, { assets }: XmlFile, before: Package): XmlElement {
  const old = child(root, "assetMap");
  const listed = new Map(entriesOf(old).map(({ key, node }) => [assetId.read(key), node]));
  const added = [...assets.keys()].filter((id) => !before.assets.has(id) && !listed.has(id));
  const kept = [...listed].filter(([id]) => assets.has(id) || !before.assets.has(id)).map(([, node]) => node);
  if (root === before.root && added.length === 0 && kept.length === listed.size) return root;
  const fresh = added.map((id) => element("entry", [assetId.write(id, MD5_KEY), element("null")]));
  return withChild(root, "assetMap", element("assetMap", [...kept, ...fresh]));
}

/** Gives the very element that was read if nothing has changed. */
function rootOf(file: XmlFile, before: Package): XmlElement {
  const root = before.root ?? element(ROOTS[file.kind]);
  switch (file.kind) {
    case "rptok":
      return token.write(file.token, root.name);
    case "mtprops":
      return campaignProperties.write(file.properties, root.name);
    case "rpmap":
      return withAssetList(update(root, savedMap, file.map), file, before);
    case "cmpgn": {
      const edited = update(root, savedCampaign, file.campaign);
      const { maps } = file.campaign;
      const isGone = edited !== root && !maps.some(({ id }) => id === file.currentMapId);
      const current = isGone ? (maps[0]?.id ?? null) : file.currentMapId;
      const stated = before.properties && versions.read(before.properties).get("campaignVersion");
      const isOld = before.root && edited !== root && isAfter(WRITTEN_VERSION, stated ?? "");
      const opened = update(isOld ? withoutLabelStyles(edited) : edited, currentMapId, current);
      return withAssetList(file.view === undefined ? opened : update(opened, view, file.view), file, before);
    }
  }
}

const needsOf = (file: MapToolFile) =>
  needing116({
    maps: mapsOf(file),
    tokens: tokensOf(file),
    addOns: file.kind === "cmpgn" ? file.addOns.map(({ manifest }) => manifest.namespace) : [],
  });

/** A new file states the oldest MapTool that it works in. One that was read changes only if an edit needs a later one. */
function writeVersion(entries: Entries, file: XmlFile, before: Package): void {
  const saved = before.properties;
  const needsMore = needsOf(file).some((need) => !before.needs?.includes(need));
  const state = (keys: Map<string, string>) =>
    entries.set(PROPERTIES, encodeText(printXml(versions.write(keys, "map", saved))));
  if (!before.root || before.isBare) {
    // `campaignVersion` chooses the repairs that MapTool makes to old XML, and is 1.15.0 in 1.16 too.
    const format =
      file.kind === "rpmap" || file.kind === "cmpgn" ? [["campaignVersion", WRITTEN_VERSION] as const] : [];
    state(new Map([...format, ["version", needsMore ? VERSION_116 : WRITTEN_VERSION]]));
  } else if (needsMore && isAfter(VERSION_116, file.version ?? "")) {
    // In a token, `version` itself chooses those repairs, which the oldest cannot do without.
    if (file.kind === "rptok" && !isAfter(file.version ?? "", "1.3")) return;
    state(new Map(saved && versions.read(saved)).set("version", VERSION_116));
  }
}

/** The resource library shows a token by these entries, and scales any image that Java reads. */
function writeThumbnails(entries: Entries, { token: { image }, assets }: TokenFile, before: Package): void {
  const bytes = image === null ? undefined : assets.get(image)?.bytes;
  if (before.root && token.read(before.root).image === image) return;
  for (const name of ["thumbnail", "thumbnail_large"]) {
    if (bytes) entries.set(name, bytes);
    else entries.delete(name);
  }
}

/** What a file was read from, or nothing if it was created. */
export function sourceOf(file: MapToolFile & Traced<Package>): Package {
  return file[ORIGIN]?.value ?? { entries: new Map(), assets: new Map() };
}

/** Writes a file that was read or created. An entry that was not edited keeps its bytes. */
export function writeMapToolFile(file: MapToolFile): Uint8Array {
  const before = sourceOf(file);
  const entries = new Map(before.entries);
  if (file.kind === "mtlib") {
    writeAddOn(entries, file.addOn);
    return writeZip(entries);
  }

  const root = rootOf(file, before);
  const content = (root === before.root && entries.get(CONTENT)) || encodeText(printXml(root));
  if (before.isBare && file.assets.size === 0) return content.slice();
  entries.set(CONTENT, content);
  writeVersion(entries, file, before);
  if (file.kind === "rptok") writeThumbnails(entries, file, before);
  writeAssets(entries, file.assets, before.assets);
  if (file.kind === "cmpgn") writeEmbeddedAddOns(entries, file.addOns);
  return writeZip(entries);
}

/** Packs an add-on for a campaign file's `addOns`, so that it comes with the campaign. */
export function embedAddOn(file: AddOnFile): EmbeddedAddOn {
  return { manifest: file.addOn.manifest, bytes: writeMapToolFile(file) };
}
