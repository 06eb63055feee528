// `deimos-vtt/maptool`: MapTool's files as typed objects, for any game. See docs/maptool-library.md.
export { createAsset } from "./assets.ts";
export { createId } from "./bytes.ts";
export { createBar, createBlocking, createCampaign, createCampaignProperties, createGrid } from "./create.ts";
export { createLight, createLightSource, createMacro, createMap, createProperty } from "./create.ts";
export { createDrawing, createLabel, createState, createTable, createToken, createWall } from "./create.ts";
export { MapToolError, type ErrorCode, type Limits, type Warning } from "./errors.ts";
export { bearingToFacing, facingToBearing, facingToRotation, rotationToFacing } from "./facing.ts";
export { createAddOnFile, createCampaignFile, createMapFile, createPropertiesFile, createTokenFile } from "./files.ts";
export { campaignPropertiesOf, kindOfFileName, mapsOf, tokensOf } from "./files.ts";
export type { AddOn, AddOnFile, AddOnManifest, CampaignFile, EmbeddedAddOn, FileKind } from "./files.ts";
export type { MapFile, MapToolFile, PropertiesFile, TokenFile } from "./files.ts";
export { footprintOf, footprintsFor, type Footprint } from "./geometry.ts";
export { cellAt, cellBounds, positionInCell, tokenBlocking, tokenBounds } from "./geometry.ts";
export { embedAddOn, readMapToolFile, writeMapToolFile, type ReadOptions } from "./package.ts";
export { getProperty, parseGauge, parseNumber, setProperty } from "./properties.ts";
export type * from "./types.ts";
