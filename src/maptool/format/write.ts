import { writeAddOn, writeEmbeddedAddOns } from "./add-on.ts";
import { writeAssets } from "./assets.ts";
import { encodeText } from "./bytes.ts";
import { campaignProperties } from "./codecs/campaign.ts";
import type { Field } from "./codecs/codec.ts";
import { dictionary, entriesOf, STRING } from "./codecs/collections.ts";
import { token } from "./codecs/token.ts";
import { assetId, MD5_KEY } from "./codecs/values.ts";
import type { AddOnFile, MapToolFile } from "./file-types.ts";
import { isSame, ORIGIN, type Traced } from "./origin.ts";
import { CONTENT, currentMapId, PROPERTIES, ROOTS, savedCampaign, savedMap, type Package } from "./package.ts";
import { child, element, withChild, type XmlElement } from "./xml/element.ts";
import { printXml } from "./xml/print.ts";
import { writeZip } from "./zip.ts";

/** What new files say they are: old enough for any recent MapTool, and new enough that it rewrites nothing in them. */
export const WRITTEN_VERSION = "1.15.0";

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
      return withAssetList(
        update(edited, currentMapId, isGone ? (maps[0]?.id ?? null) : file.currentMapId),
        file,
        before,
      );
    }
  }
}

function versionsOf({ kind }: XmlFile): Uint8Array {
  const keys = kind === "rpmap" || kind === "cmpgn" ? ["campaignVersion", "version"] : ["version"];
  return encodeText(
    printXml(dictionary(STRING, STRING).write(new Map(keys.map((key) => [key, WRITTEN_VERSION])), "map")),
  );
}

/** Writes a file that was read or created. An entry that was not edited keeps its bytes. */
export function writeMapToolFile(file: MapToolFile): Uint8Array {
  const traced: MapToolFile & Traced<Package> = file;
  const before: Package = traced[ORIGIN]?.value ?? { entries: new Map(), assets: new Map() };
  const entries = new Map(before.entries);
  if (file.kind === "mtlib") {
    writeAddOn(entries, file.addOn);
    return writeZip(entries);
  }

  const root = rootOf(file, before);
  const content = (root === before.root && entries.get(CONTENT)) || encodeText(printXml(root));
  if (before.isBare && file.assets.size === 0) return content.slice();
  entries.set(CONTENT, content);
  if (!before.root || before.isBare) entries.set(PROPERTIES, versionsOf(file));
  writeAssets(entries, file.assets, before.assets);
  if (file.kind === "cmpgn") writeEmbeddedAddOns(entries, file.addOns);
  return writeZip(entries);
}
