// What reading and writing agree on: the entries of a file and the roots of its XML.
import { campaign } from "./codecs/campaign.ts";
import { field, MODEL, optional } from "./codecs/codec.ts";
import { gameMap } from "./codecs/map.ts";
import { TOKEN } from "./codecs/token.ts";
import { guid } from "./codecs/values.ts";
import type { Asset } from "./types.ts";
import type { XmlElement } from "./xml/element.ts";
import type { Entries } from "./zip.ts";

export const [CONTENT, PROPERTIES] = ["content.xml", "properties.xml"];

export const ROOTS = {
  rptok: TOKEN,
  rpmap: "net.rptools.maptool.util.PersistenceUtil_-PersistedMap",
  cmpgn: "net.rptools.maptool.util.PersistenceUtil_-PersistedCampaign",
  mtprops: `${MODEL}CampaignProperties`,
};

export const savedMap = field("zone", gameMap);
export const savedCampaign = field("campaign", campaign);
export const currentMapId = optional("currentZoneId", guid);

/** A file as it was read. */
export interface Package {
  readonly entries: Entries;
  readonly assets: ReadonlyMap<string, Asset>;
  readonly root?: XmlElement;
  /** XML with no zip around it, as old campaign properties are. */
  readonly isBare?: boolean;
}
