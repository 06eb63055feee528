// The actor that a MapTool token holds, and what its user should hear of the properties that were passed over.
import type { ScenarioActor } from "../../rules/campaign/scenario.ts";
import { range } from "../../rules/core/numbers.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../../rules/ship/vocabulary.ts";
import { getProperty, type Token } from "../format/index.ts";
import { partOf, quoted, type Lose } from "./losses.ts";
import { altitudeState } from "./markers.ts";
import { propertyMeantBy, readProperties, textsOf, type TokenSheet } from "./properties.ts";

/** An actor's data has no altitude, so its marker is the one record of the last that was stored. */
const markedAltitude = ({ states }: Token) =>
  range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE).find((altitude) => states.get(altitudeState(altitude)));

/** Owners that were taken off the token in MapTool are taken off its actor. */
function ownedAs(token: Token, actor: ScenarioActor): ScenarioActor {
  const owners = actor.owners.filter((owner) => token.owners.includes(owner));
  return { ...actor, owners, ownedByAll: actor.ownedByAll && token.ownedByAll };
}

/** `misspelt` names the properties that look like ours but were not read. */
export function readSheet(token: Token, lose: Lose): { sheet: TokenSheet | undefined; misspelt: string[] } {
  const identity = { ...token, propertyNames: [...token.properties.keys()], altitude: markedAltitude(token) };
  const { sheet, unreadable, misspelt } = readProperties((name) => getProperty(token, name), identity);
  const typed = (name: string) => `${partOf(token.name, name)}: ${quoted(getProperty(token, name) ?? "")}`;
  const used = (name: string) => sheet && textsOf(sheet)[propertyMeantBy(name, sheet.actor.type) ?? name];
  for (const name of unreadable) {
    if (sheet) lose("unreadable", `${typed(name)} → ${used(name) || quoted("")}`);
    else lose("damaged", typed(name));
  }
  for (const { name, meant } of misspelt) lose("misspelt", `${typed(name)} (${meant}: ${quoted(used(meant) ?? "")})`);
  return {
    sheet: sheet && { ...sheet, actor: ownedAs(token, sheet.actor) },
    misspelt: misspelt.map(({ name }) => name),
  };
}
