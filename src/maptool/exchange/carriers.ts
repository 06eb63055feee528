// Stamps, lamps and the keeper only carry a part of their scene. Each export makes them anew, so all else on them is lost.
import { least } from "../../rules/core/numbers.ts";
import { tokenDifferences, type Difference } from "../format/differences.ts";
import * as maptool from "../format/index.ts";
import { isSameName } from "../format/properties.ts";
import { MARK_PROPERTY, TERRAIN_PROPERTY } from "./battlefield.ts";
import { PLACEHOLDER } from "./images.ts";
import { isKeeper, KEEPER_NOTES, KEEPER_PROPERTIES } from "./keeper.ts";
import { isLamp, LAMP_PROPERTY } from "./lamps.ts";
import { isMark, isOurPicture } from "./terrain.ts";

const CARRIED_PROPERTIES = [TERRAIN_PROPERTY, MARK_PROPERTY, LAMP_PROPERTY, ...KEEPER_PROPERTIES];
/** What a scene reads from a carrier, and what MapTool sets by itself. */
const CARRIED_FIELDS = [
  ...["x", "y", "width", "height", "scaleX", "scaleY", "sizeMap", "sizeScale", "snapToScale", "snapToGrid"],
  ...["anchorX", "anchorY", "lightSourceList", "uniqueLightSources", "propertyType", "tokenShape"],
];

/** A stamp's name ends with its band of altitudes, in every language. */
const lastWordOf = ({ name }: maptool.Token) => name.split(" ").at(-1);

/** What a carrier would be if only an export or the add-on had touched it. */
function untouched(token: maptool.Token, back: readonly maptool.Token[]): maptool.Token {
  const { name, layer, visible, gmNotes } = token;
  const blank = maptool.createToken({ name, layer, image: PLACEHOLDER.id });
  if (isMark(token)) return blank;
  if (isKeeper(token)) return { ...blank, visible, gmNotes: gmNotes && KEEPER_NOTES };
  const alike = back.filter((other) => maptool.getProperty(other, isLamp(token) ? LAMP_PROPERTY : TERRAIN_PROPERTY));
  const namesakes = alike.filter((other) => lastWordOf(other) === lastWordOf(token));
  const nearest = (list: readonly maptool.Token[]) => least(list, ({ x, y }) => Math.hypot(x - token.x, y - token.y));
  const namesake = nearest(namesakes);
  return namesake ? { ...namesake, name } : (nearest(alike) ?? blank);
}

/** What a GM has added to a carrier. `back` are the tokens that an export would give its map. */
export function carrierDifferences(
  token: maptool.Token,
  back: readonly maptool.Token[],
  assets: ReadonlyMap<string, maptool.Asset>,
): Difference[] {
  const twin = untouched(token, back);
  const compared = isOurPicture(assets.get(token.image ?? "")) ? { ...twin, image: token.image } : twin;
  return tokenDifferences(token, compared).filter(({ field, key = "" }) =>
    field === "properties"
      ? !CARRIED_PROPERTIES.some((name) => isSameName(name, key))
      : !CARRIED_FIELDS.includes(field),
  );
}
